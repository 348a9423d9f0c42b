//! Marks what a student says is printed.

use super::finding::{Marked, quoted};
use super::models::{MOST_FOR_A_MODEL, Model};
use super::table::Traced;
use super::typed::means_nothing;
use crate::base::message::{Message, message};
use crate::base::text::excerpt;
use crate::course::quiz::{Output, Run};
use crate::sketch::Sketch;

/// Far more than any output that is asked for.
const LONGEST_REPLY: usize = 4000;
const LONGEST_QUOTE: usize = 400;

/// How many letters of a text can be covered by whole pieces, taken in their order.
fn covered(pieces: &[String], text: &str) -> usize {
    let text = text.as_bytes();
    let mut before = vec![0; text.len() + 1];
    for piece in pieces.iter().map(String::as_bytes) {
        let mut with = before.clone();
        for end in 1..=text.len() {
            let taken = text[..end].ends_with(piece).then(|| before[end - piece.len()] + piece.len());
            with[end] = with[end].max(with[end - 1]).max(taken.unwrap_or(0));
        }
        before = with;
    }
    before[text.len()]
}

fn share(output: &Output, given: &str) -> f64 {
    let pieces = output.essences();
    covered(&pieces, given) as f64 / pieces.concat().len().max(given.len()).max(1) as f64
}

/// Says where it first parts from the output.
fn parting(output: &Output, reply: &str, credit: f64) -> Marked {
    let (given, pieces) = (output.essence(reply), output.essences());
    let agreeing =
        (1..=pieces.len()).take_while(|&count| given.starts_with(&pieces[..count].concat())).count();
    let what = match agreeing {
        _ if reply.is_empty() => message!("quiz-blank"),
        _ if output.is_one_line => message!("quiz-wrong-output", given = quoted(&reply.replace('⏎', " "))),
        count if count == pieces.len() => message!("quiz-output-goes-on", count = count),
        count => message!("quiz-output-parts", line = count + 1),
    };
    Marked::wrong(credit, what, should(output))
}

fn should(output: &Output) -> Message {
    message!("quiz-output-is", right = excerpt(&output.lines().join(" ⏎ "), LONGEST_QUOTE))
}

pub(super) fn mark(run: &Run, sketch: &Sketch, reply: &str, table: Option<&Traced>) -> Marked {
    let (output, reply) = (Output::of(run), excerpt(reply, LONGEST_REPLY));
    let is_given = |texts: &[String]| {
        let essence = output.essence(&texts.concat());
        !reply.is_empty()
            && (essence == output.essence(&reply) || (essence.is_empty() && means_nothing(&reply)))
    };
    if is_given(&run.texts()) {
        return Marked::right();
    }
    let credit = share(&output, &output.essence(&reply));
    let is_followed = |table: &&Traced| {
        is_given(&table.tally.printed)
            || table.printed_as_written.as_deref().is_some_and(is_given)
            || table.model.as_ref().is_some_and(|(_, run)| is_given(&run.texts()))
    };
    if let Some(table) = table.filter(is_followed) {
        return Marked::followed(table.worth_of_following().max(credit), should(&output));
    }
    let sketch = Some(sketch).filter(|sketch| run.is_repeated_by(sketch));
    let models = [
        Model::NothingAfterACall,
        Model::FirstReturnEnds,
        Model::EverythingBeforeACall,
        Model::SharedVariables,
    ];
    if let Some(model) =
        models.into_iter().find(|model| model.run(run, sketch).is_some_and(|run| is_given(&run.texts())))
    {
        let mut marked = parting(&output, &reply, credit.min(MOST_FOR_A_MODEL));
        model.explain(&mut marked);
        return marked;
    }
    let by_own_table = |table: &Traced| {
        table.worth_of_following() * share(&output.like(&table.tally.printed), &output.essence(&reply))
    };
    let marked = parting(&output, &reply, table.map_or(0.0, by_own_table).max(credit).min(0.99));
    let is_in_doubt = !reply.is_empty() && table.is_some_and(|table| table.is_unfollowed);
    Marked { credit: marked.credit.filter(|_| !is_in_doubt), ..marked }
}
