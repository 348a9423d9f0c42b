//! The parts of a right maze solver, in a student's own names.

use super::known::{Known, MARK_NAMES, named};
use super::sizes::{self, FarEdge, Size};
use super::tables::{Set, Table, cells_in};
use crate::course::mistake::MistakeId::{
    self, AlwaysFalse, Bounds, ExitBeforeWall, ExitTest, ThroughWall, Visited,
};
use crate::maze::Dir;
use crate::program::repair::candidate::Cost;
use crate::program::repair::code::{Code, without_repeats};
use crate::program::repair::solution::{Loan, Part, Solution};
use crate::program::repair::spelling::{offset, plus, squeezed};
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{Shape, arguments, bare};
use crate::program::syntax::tree::nodes;

/// A row and a column.
type Point = [String; 2];

struct Model<'a> {
    code: &'a Code<'a>,
    known: &'a Known<'a>,
    tables: Vec<Table<'a>>,
    sizes: Vec<Size>,
    /// Whether a call tests the bounds of its own cell.
    tests_on_entry: bool,
    loans: Vec<Loan>,
}

/// One thing that the solver asks of a cell, spelt both ways round.
struct Rule {
    refuses: String,
    admits: String,
    idea: String,
    surcharge: Cost,
    mistakes: &'static [MistakeId],
}

impl Model<'_> {
    fn lend(
        &mut self,
        part: Part,
        code: String,
        about: &[String],
        surcharge: Cost,
        mistakes: &'static [MistakeId],
    ) {
        self.loans.push(Loan { part, idea: code.clone(), code, about: about.to_vec(), surcharge, mistakes });
    }

    /// The cells that it looks at or calls: its own, and its neighbours.
    fn points(&self) -> Vec<Point> {
        let (code, own) = (self.code, &self.known.position);
        let cells = code.watched.iter().flat_map(|&function| cells_in(code, function));
        let looked_at = cells.map(|(_, cell)| [0, 1].map(|nth| code.of(bare(cell.indices[nth])).to_owned()));
        let slots = |&call: &Node<'_>| {
            let all = arguments(call);
            let is_moved = |two: &&[Node]| {
                two.iter().zip(own).all(|(&part, own)| code.of(part).starts_with(own.as_str()))
            };
            all.windows(2).find(is_moved).map(|two| [0, 1].map(|nth| code.of(two[nth]).to_owned()))
        };
        let neighbours = Dir::ALL.map(|dir| [0, 1].map(|nth| plus(&own[nth], dir.delta().pair()[nth])));
        let mut points: Vec<Point> = Vec::new();
        for point in [own.clone()]
            .into_iter()
            .chain(looked_at)
            .chain(code.calls.iter().filter_map(slots))
            .chain(neighbours)
        {
            let is_new = points.iter().all(|own| squeezed(&own.concat()) != squeezed(&point.concat()));
            points.extend(is_new.then_some(point));
        }
        points
    }

    fn bounds(&self, point: &Point) -> Vec<Rule> {
        let words = self.code.words;
        let leanings = point.clone().map(|part| offset(&part).1);
        // The sides are the top, the left, the bottom and the right. `m[r + 1][c]` can only be off the bottom.
        let groups: Vec<Vec<usize>> = match leanings {
            [0, 0] => [&[0, 2, 1, 3][..], &[0, 1], &[2, 3], &[0, 2], &[1, 3], &[0], &[1], &[2], &[3]]
                .map(<[usize]>::to_vec)
                .into(),
            _ => vec![
                (0..4).filter(|&side| leanings[side % 2].signum() == if side < 2 { -1 } else { 1 }).collect(),
            ],
        };
        let is_tested_later = self.tests_on_entry && *point != self.known.position;
        let mut rules = Vec::new();
        for (nth, size) in (0..).zip(self.sizes.iter().take(4)) {
            let spell = |sides: &[usize], [low, high]: [&str; 2], word: &str| {
                let test = |&side: &usize| match side {
                    0 | 1 => format!("{} {low} 0", point[side]),
                    _ => format!("{} {high} {}", point[side - 2], size[side - 2]),
                };
                sides.iter().map(test).collect::<Vec<_>>().join(&format!(" {word} "))
            };
            for sides in groups.iter().filter(|sides| nth == 0 || sides.iter().any(|&side| side > 1)) {
                rules.push(Rule {
                    refuses: spell(sides, ["<", ">="], words.or),
                    admits: spell(sides, [">=", "<"], words.and),
                    idea: format!("bounds {nth} {:?}", (leanings == [0, 0]).then_some(sides)),
                    surcharge: nth.min(2) + sides.len() as Cost / 2 - 1 + 3 * Cost::from(is_tested_later),
                    mistakes: &[Bounds],
                });
            }
        }
        rules
    }

    /// That a cell holds a value, or else that it does not.
    fn holds(&self, cell: &str, value: &str, is_so: bool) -> String {
        match value.to_lowercase().parse::<bool>() {
            Ok(truth) if truth == is_so => cell.to_owned(),
            Ok(_) => format!("{}{cell}", self.code.words.not),
            Err(_) => {
                let is_strict = self
                    .code
                    .comparisons()
                    .any(|own| self.code.of(own.sign).len() == 3 && self.code.words.has_braces);
                format!(
                    "{cell} {}{} {value}",
                    if is_so { "==" } else { "!=" },
                    if is_strict { "=" } else { "" }
                )
            }
        }
    }

    /// A cell is refused for a wall, for a mark, or for anything but the floor.
    fn contents(&self, table: &Table, point: &Point) -> Vec<Rule> {
        let cell = table.cell_at(self.code, point);
        let rule = |value: &str, is_refused: bool, surcharge: Cost, mistakes: &'static [MistakeId]| Rule {
            refuses: self.holds(&cell, value, is_refused),
            admits: self.holds(&cell, value, !is_refused),
            idea: format!("{} {value} {is_refused}", table.name),
            surcharge,
            mistakes,
        };
        let Known { named_wall: wall, named_floor: floor, .. } = self.known;
        let marks = table
            .written
            .iter()
            .filter(|mark| ![floor, &self.known.floor].contains(mark) && !mark.eq_ignore_ascii_case("false"));
        let mut rules: Vec<Rule> = marks.map(|mark| rule(mark, true, 0, &[Visited, ThroughWall])).collect();
        if table.may_be_maze(self.known) {
            rules.push(rule(wall, true, 0, &[ThroughWall, Visited, AlwaysFalse, ExitTest, ExitBeforeWall]));
            rules.push(rule(floor, false, 1, &[Visited, ThroughWall, AlwaysFalse, ExitBeforeWall]));
        }
        rules
    }

    /// Any test of a cell that the solver has in a helper, such as `is_safe(r, c)`.
    fn helpers(&self, point: &Point) -> Vec<Rule> {
        let code = self.code;
        let is_asked = |call: &Node| {
            let texts: Vec<&str> = arguments(*call).into_iter().map(|own| code.of(own)).collect();
            !code.has_call(*call) && texts.windows(2).any(|two| two == point)
        };
        let tests = code.conditions().into_iter().flat_map(|whole| code.tests_in(whole)).filter(is_asked);
        let both_ways = |test| {
            let (plain, negated) = (code.of(test).to_owned(), format!("{}{}", code.words.not, code.of(test)));
            [[negated.clone(), plain.clone()], [plain, negated]]
        };
        let rule = |[refuses, admits]: [String; 2]| Rule {
            idea: refuses.clone(),
            refuses,
            admits,
            surcharge: 2,
            mistakes: &[ThroughWall, ExitBeforeWall, Bounds, Visited],
        };
        tests.flat_map(both_ways).map(rule).collect()
    }

    fn lend_rules(&mut self, point: &Point) {
        let contents = self.tables.iter().flat_map(|table| self.contents(table, point));
        let rules: Vec<Rule> =
            self.bounds(point).into_iter().chain(contents).chain(self.helpers(point)).collect();
        for Rule { refuses, admits, idea, surcharge, mistakes } in rules {
            let loan = |part, code| Loan {
                part,
                code,
                about: point.to_vec(),
                idea: idea.clone(),
                surcharge,
                mistakes,
            };
            self.loans.push(loan(Part::Test { is_required: true }, admits));
            self.loans.push(loan(Part::Test { is_required: false }, refuses.clone()));
            if point.iter().all(|part| offset(part).1 == 0) {
                self.loans.push(loan(Part::Guard { succeeds: false }, refuses));
            }
        }
    }

    /// A solver that steps only onto the floor must step onto a marked exit too.
    fn lend_way_in(&mut self, point: &Point) {
        let mazes = self.tables.iter().filter(|table| table.may_be_maze(self.known));
        for (table, marker) in mazes.zip(&self.known.exit_marker) {
            let (code, idea) =
                (self.holds(&table.cell_at(self.code, point), marker, true), "way in".to_owned());
            self.loans.push(Loan {
                part: Part::Exception,
                code,
                about: point.to_vec(),
                idea,
                surcharge: 0,
                mistakes: &[ExitTest],
            });
        }
    }

    fn lend_marks(&mut self) {
        let (own, mut statements) = (&self.known.position, Vec::new());
        for table in &self.tables {
            let cell = table.cell_at(self.code, own);
            let known = [&table.written[..], &table.compared].concat();
            let quote = known
                .iter()
                .chain([&self.known.wall])
                .find_map(|value| value.chars().next().filter(|first| "'\"".contains(*first)));
            let spare =
                quote.map_or(vec!["2".to_owned(), "1".to_owned()], |quote| vec![format!("{quote}*{quote}")]);
            let marks = match table.holds_truths() {
                true => vec![self.code.words.truths[1].to_owned()],
                false => without_repeats(named(self.code, &MARK_NAMES).into_iter().chain(known).chain(spare)),
            };
            statements.extend(marks.iter().map(|mark| format!("{cell} = {mark}")));
        }
        statements.into_iter().for_each(|code| self.lend(Part::Statement, code, &[], -1, &[Visited]));
    }

    fn lend_sets(&mut self) {
        let (code, own) = (self.code, &self.known.position);
        for set in code
            .values
            .iter()
            .filter(|&&value| code.is_watched(value))
            .filter_map(|&value| Set::used_in(code, value))
        {
            let is_part = |part: &Node| {
                matches!(code.shape(*part), Shape::Name) && code.scopes.is_declared(code.of(*part))
            };
            let parts: Vec<_> = nodes(set.item).filter(is_part).collect();
            // The set may be asked for a neighbour and be given the cell itself, or the other way round.
            for point in
                self.points().into_iter().filter(|point| point.iter().all(|part| offset(part).1 == 0))
            {
                let item = match parts[..] {
                    [row, col] => code.with(set.item, &[(row, point[0].clone()), (col, point[1].clone())]),
                    _ => code.of(set.item).to_owned(),
                };
                self.lend_set(&set, &item, &point, point == *own);
            }
            let about: Vec<String> = parts.iter().map(|&part| code.of(part).to_owned()).collect();
            self.lend_set(&set, code.of(set.item), &about, false);
            if let [row, col] = parts[..] {
                for about in code
                    .calls
                    .iter()
                    .map(|&call| arguments(call))
                    .filter_map(|all| all.last_chunk::<2>().copied())
                {
                    let about = about.map(|part| code.of(part).to_owned());
                    self.lend_set(
                        &set,
                        &code.with(set.item, &[(row, about[0].clone()), (col, about[1].clone())]),
                        &about,
                        false,
                    );
                }
            }
        }
    }

    fn lend_set(&mut self, set: &Set, item: &str, about: &[String], is_own: bool) {
        let (name, words) = (set.name, self.code.words);
        for (adding, asking) in &set.methods {
            let [seen, unseen] = match words.has_braces {
                true => ["", words.not].map(|not| format!("{not}{name}.{asking}({item})")),
                false => ["in", "not in"].map(|word| format!("{item} {word} {name}")),
            };
            self.lend(
                Part::Statement,
                format!("{name}.{adding}({item})"),
                &[],
                Cost::from(!is_own) - 1,
                &[Visited],
            );
            self.lend(Part::Guard { succeeds: false }, seen.clone(), about, 0, &[Visited]);
            for (is_required, code) in [(true, unseen), (false, seen)] {
                let idea = format!("{name} {asking}");
                self.loans.push(Loan {
                    part: Part::Test { is_required },
                    code,
                    about: about.to_vec(),
                    idea,
                    surcharge: 0,
                    mistakes: &[Visited],
                });
            }
        }
    }

    fn lend_exit(&mut self) {
        let (own, and) = (&self.known.position, self.code.words.and);
        let marked = self.known.exit_marker.iter().flat_map(|marker| {
            self.tables
                .iter()
                .filter(|table| table.may_be_maze(self.known))
                .map(|table| self.holds(&table.cell_at(self.code, own), marker, true))
        });
        let mut tests: Vec<String> = marked.collect();
        let corners = self.sizes.iter().take(3).map(|size| size.clone().map(|count| plus(&count, -1)));
        let written = self.known.exit.map(|exit| [exit.row, exit.col].map(|number| number.to_string()));
        for (nth, exit) in (0..)
            .zip(sizes::unused_pairs(self.code).into_iter().chain(corners).chain(written).collect::<Vec<_>>())
        {
            let halves = [0, 1].map(|axis| format!("{} == {}", own[axis], exit[axis]));
            tests.push(halves.join(&format!(" {and} ")));
            halves.into_iter().for_each(|half| {
                self.lend(Part::Test { is_required: true }, half, own, nth.min(2), &[ExitTest])
            });
        }
        // One half of the test may be there, with the name that the other half needs unused.
        let unused = self
            .code
            .scopes
            .declarations
            .iter()
            .map(|&name| self.code.of(name))
            .filter(|name| self.code.scopes.is_unused(name));
        for half in unused
            .take(4)
            .flat_map(|name| own.clone().map(|part| format!("{part} == {name}")))
            .collect::<Vec<_>>()
        {
            self.lend(Part::Test { is_required: true }, half, own, -1, &[ExitTest]);
        }
        for (nth, test) in (0..).zip(without_repeats(tests)) {
            self.lend(Part::Guard { succeeds: true }, test, own, nth.min(2) - 1, &[ExitTest]);
        }
    }

    fn lend_values(&mut self) {
        let code = self.code;
        for count in self.sizes.clone().into_iter().take(3).flatten() {
            let like = self.known.position.clone();
            [plus(&count, -1), count]
                .into_iter()
                .for_each(|value| self.lend(Part::Value, value, &like, 0, &[]));
        }
        let cells: Vec<String> = self
            .tables
            .iter()
            .filter(|table| table.may_be_maze(self.known))
            .map(|table| code.of(table.cell).to_owned())
            .collect();
        for symbol in [self.known.named_wall.clone(), self.known.named_floor.clone()]
            .into_iter()
            .chain(self.known.exit_marker.clone())
        {
            self.lend(Part::Value, symbol, &cells, 0, &[]);
        }
        if self.known.size.is_none() {
            self.lend(Part::Room, self.known.longest_side.to_string(), &[], 0, &[Bounds]);
        }
    }
}

pub(super) fn solution(code: &Code, known: &Known) -> Solution {
    let edges = FarEdge::all(code, known);
    let mut model = Model {
        code,
        known,
        tables: Table::all(code),
        sizes: sizes::all(code, known, &edges),
        tests_on_entry: edges.iter().any(|edge| {
            !edge.is_of_exit
                && known.position.iter().any(|own| own == code.of(edge.position))
                && !code.has_call(code.condition_around(edge.whole))
        }),
        loans: Vec::new(),
    };
    for point in model.points() {
        model.lend_rules(&point);
        model.lend_way_in(&point);
    }
    model.lend_marks();
    model.lend_sets();
    model.lend_exit();
    model.lend_values();
    Solution { edits: sizes::edits(code, &edges, &model.sizes), loans: model.loans }
}
