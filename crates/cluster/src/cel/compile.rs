//! From a rule's text to a tree in which every variable and function is known.

use std::rc::Rc;

use cel::common::ast::{self, EntryExpr, IdedExpr, LiteralValue, operators};
use cel::parser::PrattParser;

use super::library::{self, Function};
use super::memo::Memo;
use super::value::{DURATION, TIMESTAMP};

/// These bound the stack. The longest rule of the well-known CRDs has 1,400 bytes.
const MOST_BYTES: usize = 10_000;
/// The parser's own limit on depth overlooks a chain of conditionals.
const MOST_QUESTION_MARKS: usize = 300;
const MOST_DEPTH: usize = 120;
const MOST_BRACKETS: u16 = 48;
/// Each list, map, optional or loop in a rule can nest a value one level deeper.
const MOST_CONTAINERS: usize = 200;

const VARIABLES: [&str; 2] = ["self", "oldSelf"];
const TYPES: [&str; 13] = [
    "bool",
    "bytes",
    "double",
    "int",
    "list",
    "map",
    "null_type",
    "optional_type",
    "string",
    "type",
    "uint",
    DURATION,
    TIMESTAMP,
];

pub struct Program {
    pub(super) root: Expr,
    /// Whether it names `oldSelf`.
    pub is_transition: bool,
}

pub(super) enum Expr {
    Literal(LiteralValue),
    Type(&'static str),
    /// `self`, `oldSelf`, and then the variables of the loops around, outermost first.
    Variable(usize),
    Field(Box<Expr>, String),
    Has(Box<Expr>, String),
    /// An operand, and an index or a field's name. The flag is the `?` of optional syntax.
    Index(Box<[Expr; 2]>, bool),
    /// Each item or value has that flag too.
    List(Vec<(Expr, bool)>),
    Map(Vec<(Expr, Expr, bool)>),
    /// `&&` or `||`, with the value that decides it.
    Logical(Box<[Expr; 2]>, bool),
    Conditional(Box<[Expr; 3]>),
    /// `or`, or with the flag `orValue`.
    Or(Box<[Expr; 2]>, bool),
    /// A method's receiver is its first argument.
    Call(Function, Vec<Expr>),
    Loop(Box<Loop>),
}

pub(super) struct Loop {
    pub kind: LoopKind,
    pub range: Expr,
    /// Whether it has a variable for the index or key, and one for the value.
    pub has_pair: bool,
    pub filter: Option<Expr>,
    pub body: Expr,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LoopKind {
    All,
    Exists,
    ExistsOne,
    List,
    MapValues,
    MapEntries,
    SortBy,
    OptMap,
    OptFlatMap,
}

/// The error is a clause that says why the rule cannot be evaluated.
type Compiled<T> = Result<T, String>;

/// A text is compiled once, however many fields, runs and versions of a CRD have it.
pub fn compile(text: &str) -> Compiled<Rc<Program>> {
    thread_local!(static PROGRAMS: Memo<Compiled<Rc<Program>>> = Memo::new(2048));
    PROGRAMS.with(|programs| programs.get(text, compile_afresh))
}

fn compile_afresh(text: &str) -> Compiled<Rc<Program>> {
    if text.len() > MOST_BYTES {
        return Err(format!("it is longer than {MOST_BYTES} bytes"));
    } else if text.matches('?').count() > MOST_QUESTION_MARKS {
        return Err(format!("it has more than {MOST_QUESTION_MARKS} question marks"));
    }
    let parser = PrattParser::new().enable_optional_syntax(true).error_recovery_limit(1);
    let parsed = parser.max_recursion_depth(MOST_BRACKETS).parse(text);
    let parsed = parsed.map_err(|errors| {
        let first = errors.errors.first().and_then(|first| first.msg.lines().next()).unwrap_or_default();
        format!("it cannot be parsed ({first})")
    })?;
    let mut compiler = Compiler { scope: VARIABLES.to_vec(), depth: 0, containers: 0, is_transition: false };
    let root = compiler.expr(&parsed)?;
    Ok(Rc::new(Program { root, is_transition: compiler.is_transition }))
}

struct Compiler<'t> {
    scope: Vec<&'t str>,
    depth: usize,
    containers: usize,
    is_transition: bool,
}

impl<'t> Compiler<'t> {
    fn expr(&mut self, node: &'t IdedExpr) -> Compiled<Expr> {
        if self.depth == MOST_DEPTH {
            return Err(format!("it is nested more than {MOST_DEPTH} levels deep"));
        }
        self.depth += 1;
        let expr = match &node.expr {
            ast::Expr::Literal(literal) => Expr::Literal(literal.clone()),
            ast::Expr::Ident(name) => self.identifier(name)?,
            ast::Expr::Select(select) => self.select(select)?,
            ast::Expr::List(list) => {
                let item = |(index, item)| Ok((self.expr(item)?, list.optional_indices.contains(&index)));
                Expr::List(list.elements.iter().enumerate().map(item).collect::<Compiled<_>>()?)
            }
            ast::Expr::Map(map) => {
                Expr::Map(map.entries.iter().map(|it| self.entry(&it.expr)).collect::<Compiled<_>>()?)
            }
            ast::Expr::Call(call) => self.call(call)?,
            ast::Expr::Comprehension(expanded) => self.standard_loop(expanded)?,
            ast::Expr::Struct(_) | ast::Expr::Unspecified => return Err(MESSAGE.into()),
        };
        self.depth -= 1;
        let is_optional = matches!(call_of(node).0, "of" | "ofNonZeroValue");
        self.containers += usize::from(is_optional || matches!(expr, Expr::List(_) | Expr::Map(_) | Expr::Loop(_)));
        if self.containers > MOST_CONTAINERS {
            return Err(format!("it has more than {MOST_CONTAINERS} lists, maps and loops"));
        }
        Ok(expr)
    }

    fn identifier(&mut self, name: &str) -> Compiled<Expr> {
        match self.scope.iter().rposition(|variable| *variable == name) {
            Some(slot) => {
                self.is_transition |= slot == 1;
                Ok(Expr::Variable(slot))
            }
            None => type_named(name).ok_or_else(|| format!("the name `{name}` is not known")),
        }
    }

    fn select(&mut self, select: &'t ast::SelectExpr) -> Compiled<Expr> {
        if let ast::Expr::Select(outer) = &select.operand.expr
            && let Some(package) = self.namespace(&outer.operand)
            && let Some(ty) = type_named(&format!("{package}.{}.{}", outer.field, select.field))
        {
            return Ok(ty);
        }
        let (operand, field) = (Box::new(self.expr(&select.operand)?), select.field.clone());
        Ok(if select.test { Expr::Has(operand, field) } else { Expr::Field(operand, field) })
    }

    /// The `sets` of `sets.contains(a, b)`: a name that is no variable.
    fn namespace(&self, node: &'t IdedExpr) -> Option<&'t str> {
        name_of(node).filter(|name| !self.scope.contains(name))
    }

    fn entry(&mut self, entry: &'t EntryExpr) -> Compiled<(Expr, Expr, bool)> {
        let EntryExpr::MapEntry(entry) = entry else { return Err(MESSAGE.into()) };
        Ok((self.expr(&entry.key)?, self.expr(&entry.value)?, entry.optional))
    }

    fn pair(&mut self, left: &'t IdedExpr, right: &'t IdedExpr) -> Compiled<Box<[Expr; 2]>> {
        Ok(Box::new([self.expr(left)?, self.expr(right)?]))
    }

    fn call(&mut self, call: &'t ast::CallExpr) -> Compiled<Expr> {
        let (name, target) = (call.func_name.as_str(), call.target.as_deref());
        if let Some(namespace) = target.and_then(|target| self.namespace(target)) {
            return self.function(&format!("{namespace}.{name}"), None, &call.args);
        }
        Ok(match (name, target, &call.args[..]) {
            (operators::LOGICAL_AND, None, [a, b]) => Expr::Logical(self.pair(a, b)?, false),
            (operators::LOGICAL_OR, None, [a, b]) => Expr::Logical(self.pair(a, b)?, true),
            (operators::INDEX, None, [a, b]) => Expr::Index(self.pair(a, b)?, false),
            (operators::OPT_INDEX | operators::OPT_SELECT, None, [a, b]) => Expr::Index(self.pair(a, b)?, true),
            (operators::CONDITIONAL, None, [a, b, c]) => {
                Expr::Conditional(Box::new([self.expr(a)?, self.expr(b)?, self.expr(c)?]))
            }
            ("or" | "orValue", Some(a), [b]) => Expr::Or(self.pair(a, b)?, name == "orValue"),
            (_, Some(range), arguments) if let Some((kind, count)) = loop_kind(name, arguments.len()) => {
                let (variables, rest) = arguments.split_at(count);
                let variables: Option<Vec<_>> = variables.iter().map(name_of).collect();
                let variables = variables.ok_or_else(|| format!("`{name}` lacks a variable"))?;
                self.a_loop(kind, range, &variables, rest.first().filter(|_| rest.len() == 2), &rest[rest.len() - 1])?
            }
            _ => self.function(name, target, &call.args)?,
        })
    }

    fn function(&mut self, name: &str, target: Option<&'t IdedExpr>, arguments: &'t [IdedExpr]) -> Compiled<Expr> {
        let function = library::find(name, target.is_some(), arguments.len());
        let function = function.ok_or_else(|| format!("the function `{name}` is not known"))?;
        Ok(Expr::Call(function, target.into_iter().chain(arguments).map(|it| self.expr(it)).collect::<Compiled<_>>()?))
    }

    /// The parser has expanded the standard macros into folds. They are read back here, so that they run like the
    /// other loops, and so that a list is built without a copy at each step.
    fn standard_loop(&mut self, fold: &'t ast::ComprehensionExpr) -> Compiled<Expr> {
        let appended = |step: &'t IdedExpr| match call_of(step) {
            (operators::ADD, [_, IdedExpr { expr: ast::Expr::List(list), .. }]) => list.elements.first(),
            _ => None,
        };
        let (kind, filter, body) = match (call_of(&fold.loop_step), &fold.accu_init.expr) {
            ((operators::LOGICAL_AND, [_, test]), _) => (LoopKind::All, None, Some(test)),
            ((operators::LOGICAL_OR, [_, test]), _) => (LoopKind::Exists, None, Some(test)),
            ((operators::CONDITIONAL, [test, ..]), ast::Expr::Literal(_)) => (LoopKind::ExistsOne, None, Some(test)),
            ((operators::CONDITIONAL, [test, step, _]), _) => (LoopKind::List, Some(test), appended(step)),
            _ => (LoopKind::List, None, appended(&fold.loop_step)),
        };
        self.a_loop(kind, &fold.iter_range, &[&fold.iter_var], filter, body.ok_or("it has an unknown macro")?)
    }

    fn a_loop(
        &mut self,
        kind: LoopKind,
        range: &'t IdedExpr,
        variables: &[&'t str],
        filter: Option<&'t IdedExpr>,
        body: &'t IdedExpr,
    ) -> Compiled<Expr> {
        let (range, outer) = (self.expr(range)?, self.scope.len());
        self.scope.extend(variables);
        let (filter, body) = (filter.map(|filter| self.expr(filter)).transpose()?, self.expr(body)?);
        self.scope.truncate(outer);
        Ok(Expr::Loop(Box::new(Loop { kind, range, has_pair: variables.len() == 2, filter, body })))
    }
}

const MESSAGE: &str = "it builds a protobuf message";

/// The macros that the parser leaves as calls, with their number of variables.
fn loop_kind(name: &str, arguments: usize) -> Option<(LoopKind, usize)> {
    Some(match (name, arguments) {
        ("all", 3) => (LoopKind::All, 2),
        ("exists", 3) => (LoopKind::Exists, 2),
        ("existsOne" | "exists_one", 3) => (LoopKind::ExistsOne, 2),
        ("transformList", 3 | 4) => (LoopKind::List, 2),
        ("transformMap", 3 | 4) => (LoopKind::MapValues, 2),
        ("transformMapEntry", 3 | 4) => (LoopKind::MapEntries, 2),
        ("sortBy", 2) => (LoopKind::SortBy, 1),
        ("optMap", 2) => (LoopKind::OptMap, 1),
        ("optFlatMap", 2) => (LoopKind::OptFlatMap, 1),
        _ => return None,
    })
}

fn type_named(name: &str) -> Option<Expr> {
    TYPES.into_iter().find(|ty| *ty == name).map(Expr::Type)
}

fn name_of(node: &IdedExpr) -> Option<&str> {
    if let ast::Expr::Ident(name) = &node.expr { Some(name) } else { None }
}

fn call_of(node: &IdedExpr) -> (&str, &[IdedExpr]) {
    if let ast::Expr::Call(call) = &node.expr { (&call.func_name, &call.args) } else { ("", &[]) }
}
