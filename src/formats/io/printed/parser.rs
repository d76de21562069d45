//! The literals of MiniZinc and Python, which are alike enough for one grammar.

const DEEPEST: usize = 8;

pub(super) enum Value<'a> {
    Number(u32),
    Word,
    List(Vec<Value<'a>>),
    /// The keys are as written.
    Map(Vec<(&'a str, Value<'a>)>),
}

#[derive(Clone)]
pub(super) struct Parser<'a> {
    pub(super) rest: &'a str,
    /// It fails past so many, which bounds its time and memory.
    pub(super) values_left: usize,
}

impl<'a> Parser<'a> {
    /// Passes over spaces and comments, and says whether that was all.
    pub(super) fn is_done(&mut self) -> bool {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with(['%', '#']) {
            self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
        }
        self.rest.is_empty()
    }

    pub(super) fn skip(&mut self, mark: &str) -> bool {
        self.is_done();
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    /// A name, a number, or a string without its quotes.
    fn word(&mut self) -> Option<&'a str> {
        self.is_done();
        let (word, rest) = match self.rest.chars().next()? {
            quote @ ('"' | '\'') => self.rest[1..].split_once(quote)?,
            _ => {
                let is_end = |mark: char| !mark.is_alphanumeric() && !matches!(mark, '_' | '.');
                let end = self.rest.find(is_end).unwrap_or(self.rest.len());
                (end > 0).then(|| self.rest.split_at(end))?
            }
        };
        self.rest = rest;
        Some(word)
    }

    /// Takes `name =`.
    pub(super) fn assigned(&mut self) -> Option<&'a str> {
        self.word()
            .filter(|name| !name.starts_with(|mark: char| mark.is_ascii_digit()) && self.skip("="))
    }

    pub(super) fn opens_dict(&mut self) -> bool {
        let is_nested = self.skip("[");
        (self.skip("{") || is_nested) && self.value(1).is_some() && self.skip(":")
    }

    pub(super) fn assignments(&mut self) -> Option<Value<'a>> {
        let mut members = Vec::new();
        while !self.is_done() {
            members.push((self.assigned()?, self.value(1)?));
            self.skip(";");
        }
        Some(Value::Map(members))
    }

    pub(super) fn value(&mut self, depth: usize) -> Option<Value<'a>> {
        self.values_left = self.values_left.checked_sub(1).filter(|_| depth < DEEPEST)?;
        if self.skip("[|") {
            return self.table(depth);
        }
        if let Some((_, end)) =
            [("[", "]"), ("{", "}"), ("(", ")")].iter().find(|(start, _)| self.skip(start))
        {
            return self.collection(end, depth);
        }
        let word = self.word()?;
        // In `array2d(1..2, 1..2, […])` and `np.int64(3)` the value comes last.
        if (word.starts_with("array") || word.starts_with("np.")) && self.skip("(") {
            let Value::List(mut arguments) = self.collection(")", depth)? else { return None };
            return arguments.pop();
        }
        if let Some((Ok(first), Ok(last))) =
            word.split_once("..").map(|(a, b)| (a.parse(), b.parse()))
        {
            let range: std::ops::RangeInclusive<u32> = first..=last;
            self.values_left = self.values_left.checked_sub(range.size_hint().0)?;
            return Some(Value::List(range.map(Value::Number).collect()));
        }
        Some(match word {
            "true" | "True" => Value::Number(1),
            "false" | "False" => Value::Number(0),
            _ => word.strip_suffix(".0").unwrap_or(word).parse().map_or(Value::Word, Value::Number),
        })
    }

    /// MiniZinc's `[| 1, 2 | 2, 1 |]`, whose rows and columns may have their indices beside them.
    fn table(&mut self, depth: usize) -> Option<Value<'a>> {
        let mut values = Vec::new();
        while !self.skip("]") {
            if !self.skip("|") && !self.skip(",") {
                let value = self.value(depth + 1)?;
                values.extend((!self.skip(":")).then_some(value));
            }
        }
        Some(Value::List(values))
    }

    fn collection(&mut self, end: &str, depth: usize) -> Option<Value<'a>> {
        let (mut values, mut members) = (Vec::new(), Vec::new());
        while !self.skip(end) {
            let start = self.rest;
            let value = self.value(depth + 1)?;
            let key = start[..start.len() - self.rest.len()].trim();
            match self.skip(":") {
                true => members.push((key, self.value(depth + 1)?)),
                false => values.push(value),
            }
            self.skip(",");
        }
        match (&members[..], values.is_empty()) {
            ([], _) => Some(Value::List(values)),
            // MiniZinc's JSON has a set as its members and ranges.
            ([("\"set\"", Value::List(parts))], true) => {
                for part in parts {
                    let (&first, &last) = match part {
                        Value::Number(one) => (one, one),
                        Value::List(ends) => match &ends[..] {
                            [Value::Number(first), Value::Number(last)] => (first, last),
                            _ => return None,
                        },
                        _ => return None,
                    };
                    self.values_left =
                        self.values_left.checked_sub((first..=last).size_hint().0)?;
                    values.extend((first..=last).map(Value::Number));
                }
                Some(Value::List(values))
            }
            (_, is_pure) => is_pure.then_some(Value::Map(members)),
        }
    }
}
