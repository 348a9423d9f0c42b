//! `mazetrace compare`

use std::path::PathBuf;

use rayon::prelude::*;

use super::args::{MazeArgs, SolverArgs};
use super::generate::RecipeArgs;
use super::output::OutputArgs;
use crate::base::error::{Result, error};
use crate::engine::compare::CompareOptions;
use crate::engine::generate::Recipe;
use crate::maze::carve::Dice;
use crate::maze::{Axes, MAX_CELLS, Maze};
use crate::render::Voice;
use crate::render::comparison::{self, ComparisonFormat};
use crate::render::words::Lang;
use crate::solver::Order;

const MAX_GENERATED: usize = 10_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazetrace compare classic
  mazetrace compare classic --orders NESW,SENW -o orders.html
  mazetrace compare --generate 100 --size 9x9 --seed 1")]
pub struct Args {
    /// Files, bundled names, or - for standard input
    #[arg(value_name = "MAZE", required_unless_present = "generate")]
    mazes: Vec<PathBuf>,
    /// The orders to compare, such as NESW,SENW [default: all 24]
    #[arg(long, value_name = "ORDER,…", value_delimiter = ',')]
    orders: Vec<String>,
    /// Also compare on this many new mazes, 9x9 unless --size is given
    #[arg(long, value_name = "N", help_heading = "New mazes", value_parser = clap::value_parser!(u32).range(1..=MAX_GENERATED as i64))]
    generate: Option<u32>,
    #[command(flatten)]
    recipe: RecipeArgs,
    #[command(flatten)]
    read: MazeArgs,
    #[command(flatten)]
    solver: SolverArgs,
    /// Which coordinate of find(x, y) is shown as the row
    #[arg(long, default_value = "row-col", help_heading = "Output")]
    axes: Axes,
    #[command(flatten)]
    output: OutputArgs<ComparisonFormat>,
}

impl Args {
    fn compared(&self) -> Result<CompareOptions> {
        let mut orders: Vec<Order> = Vec::new();
        for text in self.solver.order.iter().chain(&self.orders).filter(|text| !text.trim().is_empty()) {
            let order = text.parse()?;
            orders.extend(Some(order).filter(|order| !orders.contains(order)));
        }
        let orders = if orders.is_empty() { Order::all().collect() } else { orders };
        Ok(CompareOptions {
            solver: self.solver.solver()?,
            orders,
            max_calls: self.solver.max_calls,
            pair: None,
        })
    }

    fn generated(&self, lang: Lang) -> Result<Vec<Maze>> {
        let Some(count) = self.generate else {
            return if self.recipe.shapes_the_maze() || self.recipe.seed.is_some() {
                Err(error!("option-needs-generate"))
            } else {
                Ok(Vec::new())
            };
        };
        let recipe = self.recipe.recipe(Recipe::new(9, 9))?;
        if recipe.rows.saturating_mul(recipe.cols).saturating_mul(count as usize) > 10 * MAX_CELLS {
            return Err(error!("generate-too-many", limit = 10 * MAX_CELLS));
        }
        self.recipe.with_seed(lang, |seed| {
            let one = |number: u32| {
                let mut maze = recipe.find(&mut Dice::new(seed, u64::from(number)), |_| true)?;
                maze.origin.name = format!("generated-{}", number + 1);
                Ok(maze)
            };
            (0..count).into_par_iter().map(one).collect()
        })
    }

    pub fn run(mut self, lang: Lang) -> Result<()> {
        super::wildcards::expand(&mut self.mazes)?;
        let (compared, options) = (self.compared()?, self.read.options()?);
        let (format, templates) = (self.output.format()?, self.output.templates()?);
        let destination = self.output.destination(&[self.mazes.clone(), templates.files()].concat())?;
        let mut mazes =
            self.mazes.iter().map(|path| Maze::open(path, &options)).collect::<Result<Vec<_>>>()?;
        // Two files of one name are told apart by their folders.
        let names: Vec<String> = mazes.iter().map(|maze| maze.origin.name.clone()).collect();
        for (maze, path) in mazes.iter_mut().zip(&self.mazes) {
            if names.iter().filter(|name| **name == maze.origin.name).count() > 1 {
                maze.origin.name = crate::base::text::printable(&path.to_string_lossy());
            }
        }
        mazes.extend(self.generated(lang)?);
        let with_pictures = format == ComparisonFormat::Html && mazes.len() == 1;
        let comparisons = super::progress::counting(mazes.len() * compared.orders.len(), |tick| {
            mazes
                .into_par_iter()
                .map(|maze| compared.run(maze, with_pictures, tick))
                .collect::<Result<Vec<_>>>()
        })?;
        let voice = Voice::new(lang, self.axes);
        destination.write_text(&comparison::render(&compared, &comparisons, format, voice, &templates)?)
    }
}
