//! Streams a trace as JSON, one frame to a line.

use std::io::{self, Write};
use std::sync::mpsc::sync_channel;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::{BacktrackRecord, FORMAT, MazeRecord, SolverRecord, StatsRecord, VERSION, Visited};
use crate::base::threads::has_spare_thread;
use crate::explain::{CallRow, Outline, RowKind, Scope, View};
use crate::maze::{Dir, Pos};
use crate::trace::{Finding, Trace};

pub(crate) fn write(trace: &Trace, view: View, out: &mut impl Write) -> io::Result<()> {
    write!(out, "{{\"format\":\"{FORMAT}\",\"version\":{VERSION}")?;
    if !view.is_whole() {
        field(out, "partial", &true)?;
    }
    field(out, "maze", &MazeRecord::from(&trace.maze))?;
    field(out, "solver", &SolverRecord::from(trace))?;
    trace.program().iter().try_for_each(|program| field(out, "program", program))?;
    field(out, "ending", &trace.ending)?;
    field(out, "result", &trace.result())?;
    field(out, "stats", &StatsRecord::from(&trace.stats))?;
    field(out, "path", &PathOf(trace))?;
    // A corridor stays as its separate frames: only rejected calls can be folded away here.
    let outline = || Outline::new(trace, View { fold: false, ..view }).with_every_caller();
    let (grid, rows) = rayon::join(|| trace.final_grid(), outline);
    list(
        out,
        "final_grid",
        |items| grid.lines().try_for_each(|row| items.push(row)),
        |text, row| *text += &format!("\"{row}\""),
    )?;
    drop(grid);
    frames(rows, view, out)?;
    backtracks(trace, view, out)?;
    out.write_all(b"}\n")
}

fn field(out: &mut impl Write, name: &str, value: &impl Serialize) -> io::Result<()> {
    write!(out, ",\n \"{name}\":")?;
    Ok(serde_json::to_writer(out, value)?)
}

struct PathOf<'a>(&'a Trace);

impl Serialize for PathOf<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.path_cells().map(Pos::pair))
    }
}

const BATCH: usize = 2048;

/// Items on their way to be written.
struct Items<'a, T> {
    batch: Vec<T>,
    deliver: &'a mut dyn FnMut(Vec<T>) -> io::Result<()>,
}

impl<T> Items<'_, T> {
    /// Fails when the writer has given up.
    #[inline(always)]
    fn push(&mut self, item: T) -> io::Result<()> {
        self.batch.push(item);
        if self.batch.len() < BATCH {
            return Ok(());
        }
        (self.deliver)(std::mem::replace(&mut self.batch, Vec::with_capacity(BATCH)))
    }
}

fn in_batches<T>(
    make: impl FnOnce(&mut Items<T>) -> io::Result<()>,
    deliver: &mut dyn FnMut(Vec<T>) -> io::Result<()>,
) -> io::Result<()> {
    let mut items = Items { batch: Vec::new(), deliver };
    make(&mut items)?;
    (items.deliver)(items.batch)
}

/// A list that may have millions of items. Where it can, another thread makes them while this one writes.
fn list<T: Send>(
    out: &mut impl Write,
    name: &str,
    make: impl FnOnce(&mut Items<T>) -> io::Result<()> + Send,
    write: impl Fn(&mut String, T),
) -> io::Result<()> {
    write!(out, ",\n \"{name}\":[")?;
    let (mut text, mut is_first) = (String::new(), true);
    let mut write_batch = |batch: Vec<T>| {
        text.clear();
        for item in batch {
            text.push_str(",\n  ");
            write(&mut text, item);
        }
        // The first item has no comma before it.
        let start = usize::from(std::mem::take(&mut is_first) && !text.is_empty());
        out.write_all(&text.as_bytes()[start..])
    };
    if has_spare_thread() {
        rayon::in_place_scope(|pool| {
            let (sender, batches) = sync_channel(16);
            pool.spawn(move |_| {
                // Sending fails only after writing has, and that is the error to report.
                _ = in_batches(make, &mut |batch| {
                    sender.send(batch).map_err(|_| io::ErrorKind::Other.into())
                });
            });
            batches.into_iter().try_for_each(write_batch)
        })?;
    } else {
        in_batches(make, &mut write_batch)?;
    }
    out.write_all(b"]")
}

/// Written by hand, since serde would escape the same keys again for every frame.
#[inline(always)]
fn number(text: &mut String, key: &str, value: Option<impl itoap::Integer>) {
    text.push_str(key);
    match value {
        Some(value) => itoap::write_to_string(text, value),
        None => text.push_str("null"),
    }
}

const DIRS: [Option<Dir>; 5] = [Some(Dir::N), Some(Dir::E), Some(Dir::S), Some(Dir::W), None];

fn frames(rows: Outline, view: View, out: &mut impl Write) -> io::Result<()> {
    // The rest of a frame after its numbers, for each direction, finding and value.
    let rest = |via: Option<Dir>, finding: Finding, returned: Option<bool>| {
        let visited = Visited::of(finding).map(|visited| format!(r#""visited":{},"#, json!(visited)));
        let [via, outcome, returned] = [json!(via), json!(finding.outcome()), json!(returned)];
        format!(r#","via":{via},"outcome":{outcome},{}"returned":{returned}}}"#, visited.unwrap_or_default())
    };
    let rests = DIRS.map(|via| {
        Finding::ALL.map(|finding| [Some(false), Some(true), None].map(|value| rest(via, finding, value)))
    });
    let make = |items: &mut Items<_>| {
        // Moved to this thread's stack, where its changes don't disturb the other core's cache.
        let mut rows = rows;
        rows.try_each(
            #[inline(always)]
            |row| {
                let RowKind::Call(CallRow { attempt, returned, .. }) = row.kind else { return Ok(()) };
                let Some(id) = attempt.call.filter(|_| !(view.fold && attempt.is_rejected())) else {
                    return Ok(());
                };
                let via = attempt.via.map_or(4, |dir| dir as usize);
                let rest = &rests[via][attempt.finding as usize][returned.map_or(2, usize::from)];
                items.push((id, attempt.caller.map(|caller| caller.id), attempt.depth, attempt.pos, rest))
            },
        )
    };
    list(out, "frames", make, |text, (id, parent, depth, pos, rest)| {
        number(text, r#"{"id":"#, Some(id));
        number(text, r#","parent":"#, parent);
        number(text, r#","depth":"#, Some(depth));
        number(text, r#","row":"#, Some(pos.row));
        number(text, r#","col":"#, Some(pos.col));
        text.push_str(rest);
    })
}

fn backtracks(trace: &Trace, view: View, out: &mut impl Write) -> io::Result<()> {
    let rests = DIRS.map(|next| format!(r#","next":{}}}"#, json!(next)));
    let make = |items: &mut Items<_>| {
        let (mut cursor, mut scope, is_whole) = (trace.cursor(), Scope::new(view), view.is_whole());
        while let Some(sent) = cursor
            .step(
                #[inline(always)]
                |step| {
                    let is_in_view = is_whole || scope.admits(&step);
                    match BacktrackRecord::of(&step) {
                        Some(record) if is_in_view => items.push(record),
                        _ => Ok(()),
                    }
                },
            )
            .filter(|_| !scope.is_done())
        {
            sent?;
        }
        Ok(())
    };
    list(out, "backtracks", make, |text, record: BacktrackRecord| {
        number(text, r#"{"call":"#, Some(record.call));
        number(text, r#","resumes":"#, record.resumes);
        text.push_str(&rests[record.next.map_or(4, |dir| dir as usize)]);
    })
}
