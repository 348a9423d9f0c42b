//! What a program's runs show of its style, and of its answer.

use std::collections::{BTreeSet, HashSet};

use super::signal::Signal;
use super::signal::says_nothing;
use super::trial::{Call, Stop, Trial};
use super::ways::Ways;
use crate::course::style::{CallsOn, Style};
use crate::maze::{Axes, Cell, Dir, Pos};
use crate::program::syntax::functions::Function;
use crate::solver::{Checks, Goal, Marks, Order, Solver};

#[derive(Clone, Debug)]
pub(crate) struct Behaviour {
    pub style: Style,
    pub is_order_known: bool,
    /// The orders that agree with every run.
    pub orders: Vec<Order>,
    pub dirs: BTreeSet<Dir>,
    pub odd_steps: BTreeSet<Pos>,
    pub signal: Signal,
    pub ways: Ways,
    /// Whether its runs show every direction that a call tries, also without a call.
    pub shows_tries: bool,
}

/// What is seen in the calls, one run after another.
struct Habits {
    dirs: BTreeSet<Dir>,
    odd_steps: BTreeSet<Pos>,
    /// Pairs of directions that one call has taken in this order.
    before: HashSet<(Dir, Dir)>,
    calls_on: CallsOn,
    /// Whether a cell is explored a second time.
    unmarks: bool,
    /// Whether the exit is reached a second time.
    goes_on: bool,
}

impl Habits {
    fn of(trials: &[Trial], ways: &Ways) -> Self {
        let mut habits = Self {
            dirs: BTreeSet::new(),
            odd_steps: BTreeSet::new(),
            before: HashSet::new(),
            calls_on: CallsOn::NONE,
            unmarks: false,
            goes_on: false,
        };
        trials.iter().for_each(|trial| habits.add(trial, ways));
        habits.assume_unseen_calls(trials);
        habits
    }

    fn add(&mut self, trial: &Trial, ways: &Ways) {
        for step in trial.steps() {
            match Pos::default().dir_to(step) {
                Some(dir) => self.dirs.insert(dir),
                None => self.odd_steps.insert(step),
            };
        }
        let mut explored = HashSet::new();
        for call in &trial.calls {
            let taken: Vec<Dir> = ways.dirs_tried(trial, call).take(8).collect();
            for (index, &later) in taken.iter().enumerate() {
                self.before.extend(taken[..index].iter().map(|&earlier| (earlier, later)));
            }
            match trial.maze.grid.get(call.pos) {
                Cell::Outside => self.calls_on.outside = true,
                Cell::Wall => self.calls_on.wall |= !trial.maze.is_exit(call.pos),
                _ => self.calls_on.visited |= call.is_on_stack && !call.makes_calls() && call.end.is_some(),
            }
            self.unmarks |= !call.is_on_stack && call.makes_calls() && !explored.insert(call.pos);
        }
        self.goes_on |= trial.calls.iter().filter(|call| trial.is_open_exit(call.pos)).count() > 1;
    }

    /// Where a kind of call had no chance to show, it is taken to go with the calls on walls.
    fn assume_unseen_calls(&mut self, trials: &[Trial]) {
        let any_explorer = |test: &dyn Fn(&Trial, &Call) -> bool| {
            trials.iter().any(|trial| trial.explorers().any(|call| test(trial, call)))
        };
        // Inside a frame of walls nothing is ever outside.
        let at_edge = any_explorer(&|trial, call| {
            self.dirs.iter().any(|&dir| trial.maze.grid.index(call.pos.step(dir)).is_none())
        });
        // A solver that only goes down and right never looks back, and one that circles has no test for marks.
        let circles = any_explorer(&|_, call| call.is_on_stack && call.end.is_none());
        // One that never gets past its first direction may meet no wall.
        let at_wall = any_explorer(&|trial, call| {
            self.dirs.iter().any(|&dir| trial.maze.grid.get(call.pos.step(dir)) == Cell::Wall)
        });
        self.calls_on.wall |= !at_wall && self.calls_on.outside;
        self.calls_on.outside |= !at_edge && self.calls_on.wall;
        self.calls_on.visited |= (self.dirs.len() < 3 || circles) && self.calls_on.wall;
    }

    /// The full orders that agree with every call. Those with the unseen directions last come first.
    fn orders(&self) -> Vec<Order> {
        let agrees = |order: &Order| {
            let slot = |wanted: &Dir| order.dirs().iter().position(|dir| dir == wanted);
            self.before.iter().all(|(first, second)| slot(first) <= slot(second))
        };
        let mut orders: Vec<Order> = Order::all().filter(agrees).collect();
        orders
            .sort_by_key(|order| order.dirs().iter().map(|dir| !self.dirs.contains(dir)).collect::<Vec<_>>());
        orders
    }

    fn seen_part(&self, order: &Order) -> Option<Order> {
        Order::new(&order.dirs().iter().copied().filter(|dir| self.dirs.contains(dir)).collect::<Vec<_>>())
    }
}

impl Behaviour {
    pub fn new(trials: &[Trial], function: &Function, axes: Axes, goal: Option<Goal>) -> Self {
        let ways = Ways::of(trials);
        let habits = Habits::of(trials, &ways);
        let orders = habits.orders();
        let distinct: BTreeSet<Option<Order>> = orders.iter().map(|order| habits.seen_part(order)).collect();
        let full = orders.first().copied().unwrap_or(Order::NESW);
        let is_regular = habits.odd_steps.is_empty();
        let solver = Solver {
            order: if habits.dirs.len() > 1 && is_regular {
                habits.seen_part(&full).unwrap_or(full)
            } else {
                full
            },
            checks: if habits.calls_on == CallsOn::ALL { Checks::OnEntry } else { Checks::BeforeCall },
            marks: if habits.unmarks { Marks::Unmark } else { Marks::Keep },
            goal: if habits.unmarks && (habits.goes_on || goal == Some(Goal::All)) {
                Goal::All
            } else {
                Goal::First
            },
            ..Solver::default()
        };
        let tests_and_tries_all = |trial: &Trial| {
            let is_whole = |call: &Call| ways.dirs_tried(trial, call).collect::<BTreeSet<_>>() == habits.dirs;
            trial.calls.iter().any(|call| ways.has_tested(call) && is_whole(call))
        };
        Self {
            shows_tries: habits.calls_on == CallsOn::ALL || trials.iter().any(tests_and_tries_all),
            ways,
            style: Style { solver, axes, calls_on: habits.calls_on },
            is_order_known: distinct.len() == 1 && is_regular,
            orders,
            dirs: habits.dirs,
            odd_steps: habits.odd_steps,
            signal: Signal::of(trials, function),
        }
    }

    /// Whether a call says, by its own return, that the exit was found.
    pub fn is_success(&self, trial: &Trial, call: &Call) -> bool {
        let Some(end) = call.end else { return false };
        match &self.signal {
            Signal::Value { failures, .. } => !failures.contains(&end.value) && !says_nothing(&end.value),
            Signal::Arrival(lines) if trial.maze.is_exit(call.pos) && !call.makes_calls() => {
                // If walls are turned down on the very same line, a walled exit was too.
                let is_turned_down_there = |other: &Call| {
                    !trial.maze.is_exit(other.pos)
                        && !other.makes_calls()
                        && other.return_line() == Some(end.line)
                };
                trial.maze.grid.is_open(call.pos)
                    || (lines.contains(&end.line) && !trial.calls.iter().any(is_turned_down_there))
            }
            Signal::Arrival(_) | Signal::Output => false,
        }
    }

    /// The call in which success first appears, or in which the program ends itself.
    pub fn origin<'a>(&self, trial: &'a Trial) -> Option<&'a Call> {
        let is_first = |call: &&Call| {
            self.is_success(trial, call) && !trial.children(call).any(|child| self.is_success(trial, child))
        };
        let exited_in = if trial.stop == Some(Stop::Exited) { trial.last_open() } else { None };
        trial.calls.iter().find(is_first).or(exited_in)
    }

    /// The program's answer, if its calls show one.
    pub fn answer(&self, trial: &Trial) -> Option<bool> {
        match (&self.signal, trial.calls.first()) {
            (_, None) => Some(false),
            _ if trial.stop == Some(Stop::Exited) => Some(true),
            (Signal::Value { .. }, Some(first)) => Some(self.is_success(trial, first)),
            (Signal::Arrival(_), _) => Some(self.origin(trial).is_some()),
            (Signal::Output, _) => None,
        }
    }
}
