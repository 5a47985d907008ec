//! `match` statements.
//!
//! A pattern consumes the value on top, or else jumps into a [`Ladder`]. What it captures waits in
//! temporaries, so that a case that fails half way binds nothing.

use foldhash::{HashMap, HashSet};
use heddle::bytecode::Instruction::*;
use heddle::bytecode::{self, CompareOp, Constant, Local};
use ruff_python_ast::{self as ast, Expr, Identifier, Pattern, Singleton};
use ruff_text_size::Ranged;

use super::Emitter;
use crate::lang::python::compile::{Helper, descend, fold};

/// Where failed patterns go: a run of `Pop`s, with a label for each number of values to drop.
struct Ladder {
    depth: u32,
    rungs: Vec<bytecode::Label>,
}

/// The state of one case.
struct Case<'a> {
    failure: Ladder,
    temporaries: HashMap<&'a str, Local>,
    /// The names captured on the path so far, in order and as a set.
    captured: Vec<&'a str>,
    seen: HashSet<&'a str>,
}

fn ignores_subject(pattern: &Pattern) -> bool {
    matches!(
        pattern,
        Pattern::MatchAs(ast::PatternMatchAs { pattern: None, name: None, .. })
            | Pattern::MatchStar(ast::PatternMatchStar { name: None, .. })
    )
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn match_statement(&mut self, choice: &'a ast::StmtMatch) {
        let [end] = self.labels();
        self.expr(&choice.subject);
        for (index, clause) in choice.cases.iter().enumerate() {
            let temporaries = self.temporaries_in_use;
            let mut case = Case {
                failure: self.ladder(),
                temporaries: HashMap::default(),
                captured: Vec::new(),
                seen: HashSet::default(),
            };
            if clause.guard.is_none() && index + 1 < choice.cases.len() {
                self.check_refutable(&clause.pattern);
            }
            self.emit(Dup);
            self.pattern(&clause.pattern, &mut case);
            for name in &case.captured {
                self.emit(LoadLocal(case.temporaries[name]));
                self.store(name);
            }
            self.temporaries_in_use = temporaries;
            if let Some(guard) = &clause.guard {
                self.branch(guard, false, case.failure.rungs[0]);
            }
            self.emit(Pop);
            self.body(&clause.body);
            self.emit(Jump(end));
            self.place_ladder(case.failure);
        }
        self.emit_all([Pop, Label(end)]);
    }

    fn ladder(&mut self) -> Ladder {
        Ladder { depth: self.code.depth(), rungs: vec![self.code.label()] }
    }

    fn place_ladder(&mut self, ladder: Ladder) {
        for (surplus, rung) in ladder.rungs.into_iter().enumerate().rev() {
            self.bind_at_depth(rung, ladder.depth + surplus as u32);
            if surplus > 0 {
                self.emit(Pop);
            }
        }
    }

    /// The rung for failing with this many values on the stack.
    fn rung(&mut self, case: &mut Case<'a>, depth: u32) -> bytecode::Label {
        let surplus = depth.saturating_sub(case.failure.depth) as usize;
        while case.failure.rungs.len() <= surplus {
            case.failure.rungs.push(self.code.label());
        }
        case.failure.rungs[surplus]
    }

    /// Pops a value, and fails unless it is true.
    fn require(&mut self, case: &mut Case<'a>) {
        let rung = self.rung(case, self.code.depth().saturating_sub(1));
        self.emit(Branch(false, rung));
    }

    /// Matches the items of the tuple on top, and fails if there is `None` instead.
    fn match_parts(&mut self, patterns: Vec<&'a Pattern>, case: &mut Case<'a>) {
        let rung = self.rung(case, self.code.depth());
        self.branch_if_none(rung);
        self.emit(if patterns.is_empty() { Pop } else { Unpack(patterns.len() as u32) });
        patterns.into_iter().for_each(|pattern| self.pattern(pattern, case));
    }

    fn check_refutable(&mut self, pattern: &Pattern) {
        let Some(irrefutable) = pattern.irrefutable_pattern() else { return };
        let what = match irrefutable.kind {
            ast::IrrefutablePatternKind::Name(name) => format!("name capture '{name}'"),
            ast::IrrefutablePatternKind::Wildcard => "wildcard".into(),
        };
        self.fail(irrefutable.range, format!("{what} makes remaining patterns unreachable"));
    }

    fn pattern(&mut self, pattern: &'a Pattern, case: &mut Case<'a>) {
        self.at(pattern);
        descend(|| match pattern {
            Pattern::MatchValue(literal) => {
                if matches!(*literal.value, Expr::FString(_) | Expr::TString(_)) {
                    self.fail(literal, "patterns may only match literals and attribute lookups");
                }
                self.expr(&literal.value);
                self.emit(Compare(CompareOp::Eq));
                self.require(case);
            }
            Pattern::MatchSingleton(singleton) => {
                self.push(match singleton.value {
                    Singleton::None => Constant::None,
                    truth => Constant::Bool(truth == Singleton::True),
                });
                self.emit(Is(true));
                self.require(case);
            }
            Pattern::MatchAs(capture) => {
                if let Some(inner) = &capture.pattern {
                    self.emit(Dup);
                    self.pattern(inner, case);
                }
                self.capture(capture.name.as_ref(), case);
            }
            Pattern::MatchStar(star) => self.capture(star.name.as_ref(), case),
            Pattern::MatchSequence(sequence) => self.sequence_pattern(sequence, case),
            Pattern::MatchMapping(mapping) => self.mapping_pattern(mapping, case),
            Pattern::MatchClass(class) => self.class_pattern(class, case),
            Pattern::MatchOr(alternatives) => self.or_pattern(&alternatives.patterns, case),
        });
    }

    fn capture(&mut self, name: Option<&'a Identifier>, case: &mut Case<'a>) {
        let Some(name) = name else { return self.emit(Pop) };
        if !case.seen.insert(name) {
            self.fail(name, format!("multiple assignments to name '{name}' in pattern"));
        }
        case.captured.push(name);
        let temporary = *case.temporaries.entry(name).or_insert_with(|| self.temporary());
        self.emit(StoreLocal(temporary));
    }

    fn or_pattern(&mut self, alternatives: &'a [Pattern], case: &mut Case<'a>) {
        let [matched] = self.labels();
        let (depth, earlier) = (self.code.depth(), case.captured.len());
        let mut expected: Option<Vec<&str>> = None;
        for (index, alternative) in alternatives.iter().enumerate() {
            if index + 1 < alternatives.len() {
                self.check_refutable(alternative);
            }
            case.captured.drain(earlier..).for_each(|name| _ = case.seen.remove(name));
            let outer = std::mem::replace(&mut case.failure, self.ladder());
            self.emit(Dup);
            self.pattern(alternative, case);
            self.emit(Jump(matched));
            self.place_ladder(std::mem::replace(&mut case.failure, outer));
            let mut names = case.captured[earlier..].to_vec();
            names.sort_unstable();
            if *expected.get_or_insert_with(|| names.clone()) != names {
                self.fail(alternative, "alternative patterns bind different names");
            }
        }
        let rung = self.rung(case, depth);
        self.emit_all([Jump(rung), Label(matched), Pop]);
    }

    fn sequence_pattern(&mut self, sequence: &'a ast::PatternMatchSequence, case: &mut Case<'a>) {
        let (patterns, subject) = (&sequence.patterns, self.code.depth());
        let star = patterns.iter().position(Pattern::is_match_star);
        if star != patterns.iter().rposition(Pattern::is_match_star) {
            self.fail(sequence, "multiple starred names in sequence pattern");
        }
        self.call_helper(Helper::MatchSequence, |this| {
            this.pick(subject);
            this.push(Constant::int(patterns.len() - usize::from(star.is_some())));
            this.push(Constant::Bool(star.is_some()));
        });
        self.require(case);
        if !star.map_or(patterns.iter().all(ignores_subject), |star| ignores_subject(&patterns[star])) {
            self.unpack_around(patterns.len(), star);
            return patterns.iter().for_each(|pattern| self.pattern(pattern, case));
        }
        // Nothing wants the middle, so the ends are fetched without copying it.
        for (index, pattern) in patterns.iter().enumerate().filter(|(_, pattern)| !ignores_subject(pattern)) {
            self.emit(Dup);
            if star.is_some_and(|star| index > star) {
                self.push(Constant::int(patterns.len() - index));
                self.apply_helper(Helper::ItemFromEnd, 2);
            } else {
                self.push(Constant::int(index));
                self.emit(GetItem);
            }
            self.pattern(pattern, case);
        }
        self.emit(Pop);
    }

    fn mapping_pattern(&mut self, mapping: &'a ast::PatternMatchMapping, case: &mut Case<'a>) {
        let mut seen = HashSet::default();
        for key in &mapping.keys {
            if self.fold(key).is_some_and(|constant| !seen.insert(constant)) {
                let key = self.text()[key.range()].replace('"', "'");
                self.fail(mapping, format!("mapping pattern checks duplicate key ({key})"));
            }
        }
        match fold::tuple(&mapping.keys, self.text()) {
            Some(keys) => self.push(keys),
            None => self.tuple(&mapping.keys),
        }
        if mapping.rest.is_some() {
            self.emit_all([Pick(1), Pick(1)]);
        }
        self.apply_helper(Helper::MatchMapping, 2);
        self.match_parts(mapping.patterns.iter().collect(), case);
        if mapping.rest.is_some() {
            self.at(mapping);
            self.apply_helper(Helper::MappingRest, 2);
            self.capture(mapping.rest.as_ref(), case);
        }
    }

    fn class_pattern(&mut self, class: &'a ast::PatternMatchClass, case: &mut Case<'a>) {
        let ast::PatternArguments { patterns, keywords, .. } = &class.arguments;
        let mut seen = HashSet::default();
        if let Some(repeated) = keywords.iter().find(|keyword| !seen.insert(keyword.attr.as_str())) {
            self.fail(&repeated.pattern, format!("attribute name repeated in class pattern: {}", repeated.attr));
        }
        self.operand(&class.cls);
        self.push(Constant::int(patterns.len()));
        self.push(Constant::Tuple(keywords.iter().map(|keyword| Constant::str(keyword.attr.as_str())).collect()));
        self.apply_helper(Helper::MatchClass, 4);
        self.match_parts(patterns.iter().chain(keywords.iter().map(|keyword| &keyword.pattern)).collect(), case);
    }
}
