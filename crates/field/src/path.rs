//! Finding fields: by a path as people write it, and by words.

use std::collections::{BTreeSet, VecDeque};

use morphscope_cty::{Path, Step, Type, Value, is_identifier};
use morphscope_provider::without_server_fields;
use morphscope_report::ResourceReport;
use morphscope_schema::is_refusal;

/// A search looks at this many places in values, and as many in the type. A large CRD's type has millions.
const MOST_SEARCHED: usize = 50_000;

/// All that has a say in which fields exist.
pub struct Places<'a> {
    report: &'a ResourceReport,
    pub sent: Option<Value>,
    pub returned: Option<Value>,
}

impl<'a> Places<'a> {
    pub fn of(report: &'a ResourceReport) -> Places<'a> {
        let stored = report.response.as_ref().filter(|response| !is_refusal(response));
        Places {
            report,
            sent: report.request.as_ref().map(Value::from_json),
            returned: stored.map(|response| Value::from_json(&without_server_fields(response))),
        }
    }

    fn values(&self) -> impl Iterator<Item = &Value> {
        let values = &self.report.values;
        let of_typed = [&values.planned, &values.final_plan].into_iter().filter(|_| self.report.is_typed);
        [&values.manifest, &self.sent, &self.returned, &values.prior].into_iter().chain(of_typed).flatten()
    }

    fn root_type(&self) -> Option<&'a Type> {
        self.report.values.object_type.as_ref()
    }

    fn type_at(&self, path: &Path) -> Option<&'a Type> {
        path.steps().iter().try_fold(self.root_type()?, Type::member)
    }

    fn has_value(&self, path: &Path) -> bool {
        self.values().any(|value| value.at(path).is_some())
    }

    fn child(&self, parent: &Path, step: &Step) -> Path {
        parent.child(spelled(step, self.type_at(parent)))
    }

    /// The place that a text names, in the one spelling that each place has.
    pub fn find(&self, text: &str) -> Option<Path> {
        let steps = split(text)?;
        let inside_resource = match &steps[..] {
            [Step::Attr(first) | Step::Key(first), rest @ ..] if matches!(&**first, "object" | "manifest") => {
                Some(rest)
            }
            _ => None,
        };
        self.follow(&steps).or_else(|| self.follow(inside_resource?))
    }

    pub fn follow(&self, mut steps: &[Step]) -> Option<Path> {
        let mut path = Path::root();
        while !steps.is_empty() {
            let readings = || readings(steps).map(|(step, taken)| (self.child(&path, &step), taken));
            let found = readings().find(|(child, _)| self.has_value(child));
            let (child, taken) = found.or_else(|| readings().find(|(child, _)| self.type_at(child).is_some()))?;
            (path, steps) = (child, &steps[taken..]);
        }
        Some(path)
    }

    /// Those with a value. Without a manifest, those of the type.
    pub fn members(&self, path: &Path) -> Vec<Path> {
        if self.report.values.manifest.is_none() {
            return self.type_at(path).into_iter().flat_map(parts).map(|(step, _)| self.child(path, &step)).collect();
        }
        let written = self.report.values.manifest.as_ref().and_then(|manifest| manifest.at(path));
        let is_shown = |step: &Step, member: &Value| match written.and_then(|it| it.step(step)) {
            Some(own) if !self.report.is_typed || own.origin().is_some() => true,
            _ if self.report.is_typed => !member.is_null() && member.as_seq() != Some(&[]),
            _ => !member.is_unset(),
        };
        let here = self.values().filter_map(|value| value.at(path));
        let steps =
            here.flat_map(Value::children).filter(|(step, member)| is_shown(step, member)).map(|(step, _)| step);
        steps.collect::<BTreeSet<_>>().iter().map(|step| self.child(path, step)).collect()
    }

    pub fn search(&self, words: &str, most: usize) -> Vec<String> {
        let words = words.to_lowercase();
        let exact = self.find(words.trim()).filter(|path| !path.is_root());
        let with_values = breadth_first((), |path, ()| self.members(path).into_iter().map(|it| (it, ())).collect());
        let in_type = self.root_type().into_iter().flat_map(|root| {
            breadth_first(root, |path, ty| {
                parts(ty).into_iter().map(|(step, part)| (path.child(spelled(&step, Some(ty))), part)).collect()
            })
        });
        let has_words = |path: &String| {
            let path = path.to_lowercase();
            words.split_whitespace().all(|word| path.contains(word))
        };
        let found = with_values.chain(in_type).map(|path| path.to_string()).filter(has_words);
        let mut seen = BTreeSet::new();
        let all = exact.iter().map(Path::to_string).chain(found);
        all.filter(|path| seen.insert(path.clone())).take(most).collect()
    }
}

/// A name is a key in a map, and wherever it is no identifier.
pub fn spelled(step: &Step, parent: Option<&Type>) -> Step {
    match step.name() {
        Some(name) if matches!(parent, Some(Type::Map(_))) || !is_identifier(name) => Step::Key(name.clone()),
        Some(name) => Step::Attr(name.clone()),
        None => step.clone(),
    }
}

/// Every path below the root, the shortest first.
fn breadth_first<T>(root: T, children: impl Fn(&Path, T) -> Vec<(Path, T)>) -> impl Iterator<Item = Path> {
    let mut queue = VecDeque::from([(Path::root(), root)]);
    let all = std::iter::from_fn(move || {
        let (path, node) = queue.pop_front()?;
        if queue.len() < MOST_SEARCHED {
            queue.extend(children(&path, node));
        }
        Some(path)
    });
    all.skip(1).take(MOST_SEARCHED)
}

fn parts(ty: &Type) -> Vec<(Step, &Type)> {
    match ty.attributes() {
        Some(attributes) => attributes.iter().map(|(name, part)| (Step::Attr(name.clone()), part)).collect(),
        None => {
            let steps = [Step::Index(0), Step::Key("*".into())];
            steps.into_iter().filter_map(|step| Some((step.clone(), ty.member(&step)?))).collect()
        }
    }
}

/// What the first steps may mean, each with the number of steps that it takes. A key such as `app.kubernetes.io/name`
/// is often written without quotes, and an index after a dot.
fn readings(steps: &[Step]) -> impl Iterator<Item = (Step, usize)> {
    const MOST_DOTS: usize = 8;
    let plain = steps.iter().take(MOST_DOTS).map_while(|step| match step {
        Step::Attr(name) => Some(&**name),
        _ => None,
    });
    let names: Vec<&str> = plain.collect();
    let index = steps[0].name().and_then(|name| if &**name == "*" { Some(0) } else { name.parse().ok() });
    let joined = (2..=names.len()).map(move |taken| (Step::Key(names[..taken].join(".").into()), taken));
    [(steps[0].clone(), 1)].into_iter().chain(index.map(|index| (Step::Index(index), 1))).chain(joined)
}

/// Unlike [`Path::parse`], this refuses a text that is not a path to its end.
fn split(text: &str) -> Option<Vec<Step>> {
    let (mut rest, mut steps) = (text.trim(), Vec::new());
    while !rest.is_empty() {
        let (step, after) = match rest.strip_prefix('[') {
            Some(inside) if inside.starts_with('"') => {
                let (key, after) = morphscope_cty::quoted::unquote(inside)?;
                (Step::Key(key.replace("$${", "${").replace("%%{", "%{").into()), after.strip_prefix(']')?)
            }
            Some(inside) => {
                let (key, after) = inside.split_once(']')?;
                (key.parse().map_or_else(|_| Step::Key(key.into()), Step::Index), after)
            }
            None => {
                let named = rest.strip_prefix('.').unwrap_or(rest);
                let (name, after) = named.split_at(named.find(['.', '[']).unwrap_or(named.len()));
                (Step::Attr(name.into()), after)
            }
        };
        steps.push(step);
        rest = after;
    }
    Some(steps)
}
