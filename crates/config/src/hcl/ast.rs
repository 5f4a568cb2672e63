//! The syntax tree. It can be shared between threads and evaluated any number of times.

pub use hcl::edit::expr::{BinaryOperator, UnaryOperator};
use morphscope_cty::{Name, Type, Value};
use morphscope_syntax::Span;

/// The arguments and blocks of a resource that are Terraform's own.
pub const META_ARGUMENTS: [&str; 7] =
    ["count", "for_each", "depends_on", "provider", "lifecycle", "provisioner", "connection"];

#[derive(Debug, Default)]
pub struct Body {
    pub attributes: Vec<Attribute>,
    pub blocks: Vec<Block>,
}

#[derive(Debug)]
pub struct Attribute {
    pub name: Name,
    pub name_span: Span,
    pub value: Expr,
}

#[derive(Debug)]
pub struct Block {
    pub kind: Name,
    pub labels: Vec<Name>,
    pub body: Body,
    pub span: Span,
}

#[derive(Debug)]
pub struct Expr {
    pub span: Span,
    pub kind: ExprKind,
}

#[derive(Debug)]
pub enum ExprKind {
    Literal(Value),
    Tuple(Vec<Expr>),
    /// Keys and values, duplicates included. A bare name as a key is a literal.
    Object(Vec<(Expr, Expr)>),
    Template(Vec<Part>),
    Name(Name),
    /// Parentheses, or a template that is one interpolation.
    Wrapped(Box<Expr>),
    Traversal(Box<Expr>, Vec<Access>),
    Call(Box<Call>),
    Unary(UnaryOperator, Box<Expr>),
    Binary(BinaryOperator, Box<[Expr; 2]>),
    /// The condition and both results.
    Conditional(Box<[Expr; 3]>),
    For(Box<For>),
}

#[derive(Debug)]
pub enum Access {
    Attr(Name),
    Index(Expr),
    /// `.0`, which unlike `[0]` continues a `.*`.
    LegacyIndex(u64),
    /// `.*`
    AttrSplat,
    /// `[*]`
    FullSplat,
}

#[derive(Debug)]
pub struct Call {
    pub name: String,
    pub arguments: Vec<Expr>,
    /// The last argument is followed by `...`.
    pub expands: bool,
}

/// `for key, value in collection`
#[derive(Debug)]
pub struct Loop {
    pub key: Option<Name>,
    pub value: Name,
    pub collection: Expr,
}

#[derive(Debug)]
pub struct For {
    pub each: Loop,
    pub key: Option<Expr>,
    pub value: Expr,
    pub groups: bool,
    pub condition: Option<Expr>,
}

#[derive(Debug)]
pub enum Part {
    Text(String, Span),
    /// The span includes `${` and `}`.
    Interpolation(Expr, Span),
    If(Expr, Vec<Part>, Vec<Part>),
    For(Loop, Vec<Part>),
}

impl Body {
    pub fn get(&self, name: &str) -> Option<&Expr> {
        self.attribute(name).map(|attribute| &attribute.value)
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| &*attribute.name == name)
    }

    /// The value of each argument, at any depth.
    pub fn expressions(&self) -> Vec<&Expr> {
        let inner = self.blocks.iter().flat_map(|block| block.body.expressions());
        self.attributes.iter().map(|attribute| &attribute.value).chain(inner).collect()
    }

    pub fn blocks_of<'a>(&'a self, kind: &str) -> impl Iterator<Item = &'a Block> {
        self.blocks.iter().filter(move |block| &*block.kind == kind)
    }

    pub fn append(&mut self, mut other: Body) {
        self.attributes.append(&mut other.attributes);
        self.blocks.append(&mut other.blocks);
    }
}

impl Attribute {
    /// From its name to the end of its value.
    pub fn span(&self) -> Span {
        Span { end: self.value.span.end, ..self.name_span }
    }
}

impl Block {
    /// The kind of block that it is or, if it is `dynamic`, that it makes.
    pub fn makes(&self) -> &str {
        if &*self.kind == "dynamic" { self.label(0) } else { &self.kind }
    }

    /// The `for_each` and the `content` of a `dynamic` block.
    pub fn dynamic(&self) -> Option<(&Expr, &Block)> {
        self.body.get("for_each").zip(self.body.blocks_of("content").next()).filter(|_| &*self.kind == "dynamic")
    }

    /// Its first byte, which stands for the block without its contents.
    pub fn opening(&self) -> Span {
        Span { end: self.span.start + 1, ..self.span }
    }

    pub fn label(&self, index: usize) -> &str {
        self.labels.get(index).map_or("", |label| label)
    }
}

impl Expr {
    pub fn literal(value: Value, span: Span) -> Expr {
        Expr { span, kind: ExprKind::Literal(value.with_origin(Some(span))) }
    }

    pub fn as_literal(&self) -> Option<&Value> {
        match &self.kind {
            ExprKind::Literal(value) => Some(value),
            _ => None,
        }
    }

    /// The text of a string without interpolations.
    pub fn as_str(&self) -> Option<&str> {
        self.as_literal()?.as_str()
    }

    /// The kind of type that a literal or a constructor has, whatever its members are.
    pub fn written_type(&self) -> Option<Type> {
        match &self.kind {
            ExprKind::Literal(value) => Some(value.ty().clone()),
            ExprKind::Tuple(_) => Some(Type::tuple([])),
            ExprKind::Object(_) => Some(Type::object::<Name>([])),
            _ => None,
        }
    }

    /// The value under a literal key of an object constructor.
    pub fn get(&self, name: &str) -> Option<&Expr> {
        let ExprKind::Object(items) = &self.kind else { return None };
        items.iter().rfind(|(key, _)| key.as_str() == Some(name)).map(|(_, value)| value)
    }

    /// Each traversal of a name in it as far as that is static, such as `data.a.b[0].c`, in the order written.
    pub fn references(&self) -> Vec<(String, Span)> {
        let (mut found, mut waiting) = (Vec::new(), vec![self]);
        while let Some(expr) = waiting.pop() {
            waiting.extend(expr.children().into_iter().rev());
            found.extend(expr.reference().map(|reference| (reference, expr.span)));
        }
        found
    }

    /// The same, if it is such a traversal itself.
    pub fn reference(&self) -> Option<String> {
        let ExprKind::Traversal(root, accesses) = &self.kind else { return None };
        let ExprKind::Name(root) = &root.kind else { return None };
        Some(static_text(root, accesses))
    }

    /// The expressions directly inside this one.
    pub fn children(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Literal(_) | ExprKind::Name(_) => Vec::new(),
            ExprKind::Tuple(elements) => elements.iter().collect(),
            ExprKind::Object(items) => items.iter().flat_map(|(key, value)| [key, value]).collect(),
            ExprKind::Template(parts) => expressions_in(parts),
            ExprKind::Wrapped(inner) | ExprKind::Unary(_, inner) => vec![inner],
            ExprKind::Traversal(root, accesses) => {
                let indices = accesses.iter().filter_map(|access| match access {
                    Access::Index(index) => Some(index),
                    _ => None,
                });
                [&**root].into_iter().chain(indices).collect()
            }
            ExprKind::Call(call) => call.arguments.iter().collect(),
            ExprKind::Binary(_, operands) => operands.iter().collect(),
            ExprKind::Conditional(parts) => parts.iter().collect(),
            ExprKind::For(it) => {
                [&it.each.collection, &it.value].into_iter().chain(&it.key).chain(&it.condition).collect()
            }
        }
    }
}

/// A traversal up to its first splat or computed index.
pub fn static_text(root: &str, accesses: &[Access]) -> String {
    let steps = accesses.iter().map_while(|access| match access {
        Access::Attr(name) => Some(format!(".{name}")),
        Access::Index(index) => index.as_literal().map(|key| format!("[{key}]")),
        Access::LegacyIndex(index) => Some(format!("[{index}]")),
        Access::AttrSplat | Access::FullSplat => None,
    });
    steps.fold(root.to_owned(), |reference, step| reference + &step)
}

fn expressions_in(parts: &[Part]) -> Vec<&Expr> {
    let mut found = Vec::new();
    for part in parts {
        match part {
            Part::Text(..) => {}
            Part::Interpolation(expr, _) => found.push(expr),
            Part::If(condition, then, otherwise) => {
                found.extend([vec![condition], expressions_in(then), expressions_in(otherwise)].concat());
            }
            Part::For(each, body) => found.extend([vec![&each.collection], expressions_in(body)].concat()),
        }
    }
    found
}
