//! The report of an exception: its chain of causes, the members of its groups, and their frames.

mod excerpt;
mod frames;
mod hooks;
mod shared;
mod suggest;
mod summary;

use foldhash::HashSet;
use heddle::*;

pub(crate) use self::hooks::{Hooks, report_uncaught, report_unraisable};
pub(super) use self::shared::TRACEBACK;
use super::group::Group;

const MAX_GROUP_WIDTH: usize = 15;
const MAX_GROUP_DEPTH: usize = 10;

const CAUSED: &str = "\nThe above exception was the direct cause of the following exception:\n\n";
const INTERRUPTED: &str = "\nDuring handling of the above exception, another exception occurred:\n\n";

/// The text that tells a person about an exception.
pub(crate) fn render<'v>(cx: &mut Context<'v>, exception: Exception<'v>) -> Result<String> {
    let mut report = Report::default();
    report.chain(cx, exception)?;
    Ok(report.text)
}

#[derive(Default)]
struct Report {
    text: String,
    /// The exceptions that have been shown, since a chain may loop. All of them are pinned.
    seen: HashSet<u64>,
    /// Zero outside any group, and one more than the number of boxes around a member.
    depth: usize,
    /// Whether the innermost box still lacks its bottom edge. A box that ends another shares its edge.
    is_open: bool,
}

impl Report {
    /// Adds lines, with the margin of the box that they are in.
    fn emit(&mut self, cx: &mut Context, margin: char, lines: &str) -> Result<()> {
        cx.reserve(self.text.len() + lines.len(), 2)?;
        for line in lines.split_inclusive('\n') {
            if self.depth > 0 {
                self.indent();
                self.text.extend([margin, ' ']);
            }
            self.text.push_str(line);
        }
        Ok(())
    }

    fn indent(&mut self) {
        self.text.extend(std::iter::repeat_n("  ", self.depth));
    }

    fn chain<'v>(&mut self, cx: &mut Context<'v>, last: Exception<'v>) -> Result<()> {
        self.seen.insert(last.bits());
        let mut links = vec![(last, "")];
        while let Some(&(exception, _)) = links.last() {
            cx.poll()?;
            let cause = exception.cause(cx).map(|cause| (cause, CAUSED));
            let context = exception.context(cx).filter(|_| !exception.suppresses_context(cx));
            let mut earlier = cause.into_iter().chain(context.map(|context| (context, INTERRUPTED)));
            let Some(link) = earlier.find(|(earlier, _)| self.seen.insert(earlier.bits())) else { break };
            links.push(link);
        }
        for (exception, sequel) in links.into_iter().rev() {
            match Group::of(cx, *exception) {
                Some(group) => self.group(cx, group)?,
                None => self.single(cx, exception, '|', "Traceback")?,
            }
            self.emit(cx, '|', sequel)?;
        }
        Ok(())
    }

    fn single(&mut self, cx: &mut Context, exception: Exception, margin: char, title: &str) -> Result<()> {
        cx.scope(|cx| {
            let frames = frames::render(cx, exception)?;
            if !frames.is_empty() {
                self.emit(cx, margin, &format!("{title} (most recent call last):\n"))?;
                self.emit(cx, '|', &frames)?;
            }
            let summary = summary::render(cx, exception)?;
            self.emit(cx, '|', &summary)
        })
    }

    fn group<'v>(&mut self, cx: &mut Context<'v>, group: Group<'v>) -> Result<()> {
        if self.depth > MAX_GROUP_DEPTH {
            return self.emit(cx, '|', &format!("... (max_group_depth is {MAX_GROUP_DEPTH})\n"));
        }
        let outer_depth = self.depth;
        self.depth = outer_depth.max(1);
        let margin = if outer_depth == 0 { '+' } else { '|' };
        self.single(cx, Exception::from_slot(*group), margin, "Exception Group Traceback")?;
        let members = group.exceptions(cx).items();
        let boxes = members.len().min(MAX_GROUP_WIDTH + 1);
        for (index, &member) in members[..boxes].iter().enumerate() {
            let corner = if index == 0 { "+-" } else { "  " };
            let title = if index < MAX_GROUP_WIDTH { (index + 1).to_string() } else { "...".to_owned() };
            self.indent();
            self.text += &format!("{corner}+---------------- {title} ----------------\n");
            self.depth += 1;
            self.is_open = true;
            if index < MAX_GROUP_WIDTH {
                self.chain(cx, Exception::from_slot(member))?;
            } else {
                let left = members.len() - MAX_GROUP_WIDTH;
                self.emit(cx, '|', &format!("and {left} more exception{}\n", if left == 1 { "" } else { "s" }))?;
            }
            if index + 1 == boxes && std::mem::take(&mut self.is_open) {
                self.indent();
                self.text += "+------------------------------------\n";
            }
            self.depth -= 1;
        }
        self.depth = outer_depth;
        Ok(())
    }
}

/// Gives `None` in place of any exception, since a report must go on whatever guest code does.
fn attempt<T>(cx: &mut Context, outcome: Result<T>) -> Result<Option<T>> {
    cx.tolerate(outcome, &classes::BASE_EXCEPTION)
}
