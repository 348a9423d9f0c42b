//! Finds where each student's sheet begins in a printed document, and binds the pages accordingly.

use std::collections::HashMap;
use std::ops::Range;

use lopdf::{Dictionary, Document, Object, ObjectId, dictionary};

use super::Binding;

/// The pages of each sheet, counted from 0. Chromium names the page of each anchor that is linked to.
fn spans(document: &Document, pages: &[ObjectId], sheets: usize) -> Option<Vec<Range<usize>>> {
    let anchors = document.catalog().ok()?.get_deref(b"Dests", document).and_then(Object::as_dict).ok()?;
    let numbers: HashMap<ObjectId, usize> = pages.iter().copied().zip(0..).collect();
    let first_page = |sheet: usize| {
        let place = anchors.get(format!("sheet-{sheet}").as_bytes()).and_then(Object::as_array).ok()?;
        numbers.get(&place.first()?.as_reference().ok()?).copied()
    };
    let starts: Vec<usize> =
        (1..=sheets).map(first_page).chain([Some(pages.len())]).collect::<Option<_>>()?;
    starts.is_sorted().then(|| starts.windows(2).map(|pair| pair[0]..pair[1]).collect())
}

/// Chromium ignores `break-before: right`.
fn add_blank_page(document: &mut Document, after: ObjectId) -> lopdf::Result<()> {
    let page = document.get_dictionary(after)?;
    let kept = ["Type", "Parent", "MediaBox"]
        .into_iter()
        .filter_map(|key| Some((key, page.get(key.as_bytes()).ok()?.clone())));
    let blank: Dictionary = kept.chain([("Resources", Dictionary::new().into())]).collect();
    let mut parent = blank.get(b"Parent").and_then(Object::as_reference).ok();
    let blank = document.add_object(blank);
    while let Some(node) = parent {
        let node = document.get_dictionary_mut(node)?;
        let kids = node.get_mut(b"Kids")?.as_array_mut()?;
        if let Some(index) = kids.iter().position(|kid| *kid == Object::Reference(after)) {
            kids.insert(index + 1, blank.into());
        }
        node.set("Count", node.get(b"Count")?.as_i64()? + 1);
        parent = node.get(b"Parent").and_then(Object::as_reference).ok();
    }
    Ok(())
}

/// Copies all that an object refers to, under the same numbers.
fn copy_needs(from: &Document, object: &Object, to: &mut Document) -> lopdf::Result<()> {
    let mut waiting = vec![object];
    while let Some(object) = waiting.pop() {
        match object {
            Object::Reference(id) if !to.objects.contains_key(id) => {
                let target = from.get_object(*id)?;
                to.objects.insert(*id, target.clone());
                waiting.push(target);
            }
            Object::Array(items) => waiting.extend(items),
            Object::Dictionary(entries) => waiting.extend(entries.iter().map(|(_, value)| value)),
            Object::Stream(stream) => waiting.extend(stream.dict.iter().map(|(_, value)| value)),
            _ => {}
        }
    }
    Ok(())
}

/// A document with only these pages, and nothing of the others.
fn excerpt(whole: &Document, pages: &[ObjectId]) -> lopdf::Result<Document> {
    let mut part = Document::with_version(&whole.version);
    part.max_id = whole.max_id;
    let tree = part.new_object_id();
    for &id in pages {
        let mut page = whole.get_dictionary(id)?.clone();
        page.remove(b"Parent");
        page.remove(b"Annots");
        copy_needs(whole, &page.clone().into(), &mut part)?;
        page.set("Parent", tree);
        part.objects.insert(id, page.into());
    }
    let kids: Vec<Object> = pages.iter().map(|&id| id.into()).collect();
    part.objects.insert(
        tree,
        dictionary! { "Type" => "Pages", "Count" => pages.len() as i64, "Kids" => kids }.into(),
    );
    let catalog = part.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
    part.trailer.set("Root", catalog);
    part.renumber_objects();
    Ok(part)
}

/// One document, or one for each sheet. `None` if they must be told apart and can't be.
pub(super) fn bind(
    mut document: Document,
    sheets: usize,
    binding: Binding,
) -> lopdf::Result<Option<Vec<Document>>> {
    let pages: Vec<ObjectId> = document.page_iter().collect();
    match (binding, spans(&document, &pages, sheets)) {
        (Binding::Separate, None) if sheets > 1 => return Ok(None),
        (Binding::Separate, Some(spans)) => {
            return spans
                .into_iter()
                .map(|span| excerpt(&document, &pages[span]))
                .collect::<Result<_, _>>()
                .map(Some);
        }
        (Binding::FreshPaper, Some(spans)) => {
            for span in spans[..sheets - 1].iter().filter(|span| span.len() % 2 == 1) {
                add_blank_page(&mut document, pages[span.end - 1])?;
            }
        }
        _ => {}
    }
    Ok(Some(vec![document]))
}
