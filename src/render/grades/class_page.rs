//! The class page: the mistakes with an example of each, who made them, and whose work a person should look at.

use serde::Serialize;

use super::Results;
use super::exercises::Reasons;
use super::feedback::{Audience, Feedback, changed_lines};
use super::quoted::Quoted;
use super::review::{Pair, Review};
use crate::base::error::Result;
use crate::course::grade::Grade;
use crate::course::mistake::MistakeId;
use crate::render::mistakes::Topic;
use crate::render::picture::Medium;
use crate::render::table::{Bar, Table};
use crate::render::words::{capitalised, say};

#[derive(Serialize)]
struct ClassPage {
    title: String,
    summary: String,
    /// The next two together.
    lists: Vec<String>,
    accounts: Vec<String>,
    people: Vec<String>,
    /// Only in HTML.
    review: Option<Review>,
    similar: Vec<Pair>,
    bars: Vec<Bar>,
    misconceptions: Vec<Misconception>,
    /// Whether those are shown on mazes.
    has_pictures: bool,
    groups: Vec<Group>,
    reasons: Vec<Reasons>,
    table: Table,
}

#[derive(Serialize)]
struct Misconception {
    heading: String,
    /// Nameless, so that it can be shown in a lecture.
    example: Feedback,
}

#[derive(Serialize)]
struct Group {
    heading: String,
    members: Vec<Member>,
}

#[derive(Serialize)]
struct Member {
    student: String,
    /// The address of their page, if it is written.
    link: Option<String>,
    score: String,
    note: String,
    patch: Option<Quoted>,
}

impl Results<'_> {
    pub(super) fn mistake_name(&self, mistake: MistakeId) -> String {
        say!(self.lang, Topic::of(self.assignment).name(mistake))
    }

    fn heading(&self, name: String, count: usize) -> String {
        capitalised(&say!(self.lang, "class-misconception", name = name, count = count))
    }

    /// `note` gives nothing for a student who is not in the group.
    fn group(
        &self,
        name: String,
        links: &[Option<String>],
        note: impl Fn(&Grade) -> Option<String>,
    ) -> Group {
        let member = |(grade, link): (&Grade, &Option<String>)| {
            let patch = grade.judgement.iter().find_map(|judgement| judgement.repair.fix());
            Some(Member {
                note: note(grade)?,
                student: grade.who(),
                link: link.clone(),
                score: self.score(grade),
                patch: patch.map(|patch| changed_lines(patch, self.lang)),
            })
        };
        let members: Vec<Member> = self.class.grades.iter().zip(links).filter_map(member).collect();
        Group { heading: self.heading(name, members.len()), members }
    }

    /// Those for a person come first, and then the commonest mistake.
    fn groups(&self, links: &[Option<String>]) -> Vec<Group> {
        let by_mistake = |&mistake: &MistakeId| {
            self.group(self.mistake_name(mistake), links, |grade| {
                let slip = grade.counted_slips().iter().find(|slip| slip.id == mistake)?;
                Some(slip.line.map(|line| say!(self.lang, "at-line", line = line)).unwrap_or_default())
            })
        };
        let mut groups: Vec<Group> = MistakeId::ALL.iter().map(by_mistake).collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.members.len()));
        let why = |grade: &Grade| grade.waits().is_some().then(|| self.remark_in_words(grade));
        groups.insert(0, self.group(say!(self.lang, "class-for-a-person"), links, why));
        groups.retain(|group| !group.members.is_empty());
        groups
    }

    fn remark_in_words(&self, grade: &Grade) -> String {
        self.remark_with(grade, |mistake| self.mistake_name(mistake))
    }

    pub(super) fn class_page(&self, medium: Medium) -> Result<String> {
        let link = |name: String| Some(format!("{}{}", self.pages?, super::in_address(&name)));
        let links: Vec<Option<String>> = self.page_names(medium).into_iter().map(link).collect();
        let causes = self.class.misconceptions();
        let misconception = |(id, grades): &(_, Vec<&Grade>)| {
            // The answer with the fewest other slips shows this one most clearly.
            let begin_with_it = grades.iter().filter(|grade| grade.counted_slips()[0].id == *id);
            let clearest = begin_with_it.min_by_key(|grade| {
                (grade.is_estimate(), grade.judgement.as_ref().map_or(0, |judgement| judgement.slips.len()))
            })?;
            let heading = self.heading(self.mistake_name(*id), grades.len());
            Some(Misconception { heading, example: self.feedback(clearest, medium, Audience::Class) })
        };
        let bar = |(id, grades): &(_, Vec<&Grade>)| {
            (self.mistake_name(*id), grades.len() as f64, grades.len().to_string(), false)
        };
        let page = ClassPage {
            title: self.title("class-title"),
            summary: self.summary(),
            lists: self.lists(),
            accounts: self.accounts(),
            people: self.people(),
            review: (medium == Medium::Html).then(|| self.review(&links)).transpose()?,
            similar: self.pairs(),
            bars: Bar::chart(causes.iter().map(bar)),
            misconceptions: causes.iter().filter_map(misconception).collect(),
            has_pictures: self.assignment.quiz.is_none() && !self.assignment.program.has_inputs(),
            groups: self.groups(&links),
            reasons: self.reasons(),
            table: self
                .table(|grade| self.remark_in_words(grade))
                .with_columns(self.exercise_columns())
                .with_links(links),
        };
        self.templates.render(&format!("class.{}", medium.extension()), self.lang, &page)
    }
}
