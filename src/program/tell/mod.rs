//! Records the calls of any recursive function, with their values, and says what the run shows to be wrong. It knows
//! no maze.
//!
//! The program is also run as it is. That run has the last word on what it prints, and on whether it ends.

mod boards;
mod leftovers;
mod loops;
mod plain;
mod reasons;
mod replay;
mod results;
mod runaway;
mod runs;
mod series;
mod tidy;
mod undoing;

use self::plain::Plain;
use self::replay::Replayed;
use self::runaway::Outlook;
use self::runs::Recorder;
pub(crate) use self::runs::{Order, Tools};
pub(crate) use self::series::{Series, Start};
use super::assemble;
use super::project::Project;
use super::record::program::SURELY_FITS;
use super::record::protocol::{self, Cut, Event};
use super::record::toolchains::Toolchains;
use super::run::runner::Runner;
use crate::base::error::error;
use crate::course::doubt::Result;
use crate::course::program_settings::Settings;
use crate::trace::calls::{CallTree, Finding, Flaw};

/// For a run that was cut off in a long loop. If that ends after all, it gives a whole run in its place.
fn after_long_loop<'a>(recorder: &'a Recorder, plain: &Plain, mut run: Replayed<'a>) -> Result<Replayed<'a>> {
    let Some(stuck) = loops::stuck(&run) else { return recorder.without_watching_loops() };
    let is_certain = stuck.proof.as_ref().is_some_and(|proof| proof.is_certain);
    if !is_certain && plain.ends_soon(stuck.proof.is_some())? {
        return recorder.without_watching_loops();
    }
    let place = run.place(stuck.location);
    if run.tree.calls.is_empty() {
        return Err(error!("calls-none-loop", line = place.line).into());
    }
    stuck.shorten(&mut run.tree);
    match stuck.proof {
        Some(loops::Proof { unchanged, .. }) => {
            let call = run.tree.stuck().map(|call| call as u32 + 1);
            run.tree.findings.push(Finding { flaw: Flaw::EndlessLoop { unchanged }, place, call });
        }
        None => run.tree.long_loop = Some(place),
    }
    Ok(run)
}

/// The same for one that was cut off at the limit on depth.
fn after_great_depth<'a>(
    recorder: &'a Recorder,
    plain: &Plain,
    mut run: Replayed<'a>,
) -> Result<Replayed<'a>> {
    let deep = runaway::examine(&run);
    if deep.outlook != Outlook::Endless
        && let Some(whole) = recorder.deeper()?
    {
        return Ok(whole);
    }
    let ends = match deep.outlook {
        Outlook::Endless => false,
        Outlook::Ending => true,
        Outlook::Unknown => plain.ends_well()?,
    };
    run.tree.overflow = plain.overflow()?;
    deep.report(&mut run, ends);
    Ok(run)
}

fn add_findings(recorder: &Recorder, run: &mut Replayed) -> Result<()> {
    let mut found = results::findings(run);
    found.extend(leftovers::stored_lists(run));
    if found.is_empty() {
        found.extend(undoing::finding(recorder, run)?.or_else(|| leftovers::choice_left_behind(run)));
    }
    for found in found {
        let place = run.place(found.location);
        run.tree.findings.push(Finding { flaw: found.flaw, place, call: Some(found.call as u32 + 1) });
    }
    Ok(())
}

pub(crate) fn calls(
    project: &Project,
    settings: &Settings,
    (runner, toolchains): (&Runner, &Toolchains),
    order: &Order,
) -> Result<CallTree> {
    runner.check()?;
    order.check()?;
    let tools = Tools { settings, runner, toolchains };
    let started = assemble::with_first_calls(project, order.first_calls)?;
    let project = assemble::for_any_function(&started, settings, order.shown);
    let plain = Plain::new(project.clone(), tools, order);
    if project.functions.is_empty() || !plain.can_start() {
        return Err(plain.why_no_calls());
    }
    let recorder = Recorder::new(project, tools, order)?;
    let mut run = recorder.run()?;
    if run.cut == Some(Cut::LongLoop) {
        run = after_long_loop(&recorder, &plain, run)?;
    }
    if run.cut == Some(Cut::Depth) {
        run = after_great_depth(&recorder, &plain, run)?;
    }
    if run.cut == Some(Cut::Threads) {
        return Err(plain.why_overlapping());
    } else if run.tree.calls.is_empty() {
        return Err(plain.why_no_calls());
    }
    recorder.check_shown(&run.tree)?;
    if run.cut.is_none() && run.tree.max_depth() as usize >= SURELY_FITS {
        run.tree.overflow = plain.overflow()?;
    }
    if run.has_ended_by_itself() {
        if run.tree.overflow.is_none() && !recorder.is_steadied() {
            run.tree.plain_output = plain.other_output(&run.tree)?;
        }
        add_findings(&recorder, &mut run)?;
    }
    Ok(run.tree)
}

/// How many calls a recording has made, if the end of its output tells.
pub(crate) fn calls_so_far(output: &str) -> Option<usize> {
    let number = |event| if let Event::Enter { call, .. } = event { Some(call) } else { None };
    protocol::read_output(output).filter_map(number).last()
}

/// So many calls are enough to see that a loop which makes them goes on.
pub(crate) const CALLS_OF_A_LONG_LOOP: u32 = runs::LONG_LOOP;

/// Whether a run is caught in a long loop inside one of its first calls. Asking costs a build, if it has a `while`.
pub(crate) fn loops_for_long(
    project: &Project,
    settings: &Settings,
    (runner, toolchains): (&Runner, &Toolchains),
    order: &Order,
) -> Result<bool> {
    let started = assemble::with_first_calls(project, order.first_calls)?;
    let project = assemble::for_any_function(&started, settings, &[]);
    if !project.has_entry || !loops::has_open_loop(&project) {
        return Ok(false);
    }
    runner.check()?;
    let recorder = Recorder::new(project, Tools { settings, runner, toolchains }, order)?;
    let run = recorder.run()?;
    Ok(run.cut == Some(Cut::LongLoop) && run.tree.stuck().is_some())
}
