//! Type constraints: types whose objects may have optional attributes, with defaults.

use std::collections::BTreeMap;

use morphscope_cty::{ConvertError, Data, Name, Type, Value, convert};

use crate::eval::{Evaluator, Scope};
use crate::hcl::ast::{Expr, ExprKind};

pub enum Constraint {
    Exact(Type),
    /// The constructor of a list, a set or a map, and its element.
    Collection(fn(Type) -> Type, Box<Constraint>),
    Tuple(Vec<Constraint>),
    /// An optional attribute has a default, which is null unless one is written.
    Object(BTreeMap<Name, (Constraint, Option<Value>)>),
}

impl Constraint {
    pub fn ty(&self) -> Type {
        self.to_type(true)
    }

    /// Without the optional attributes.
    pub fn required_type(&self) -> Type {
        self.to_type(false)
    }

    fn to_type(&self, with_optional: bool) -> Type {
        match self {
            Constraint::Exact(ty) => ty.clone(),
            Constraint::Collection(of, element) => of(element.to_type(with_optional)),
            Constraint::Tuple(elements) => Type::tuple(elements.iter().map(|it| it.to_type(with_optional))),
            Constraint::Object(attributes) => {
                let kept = attributes.iter().filter(|(_, (_, default))| with_optional || default.is_none());
                Type::object(kept.map(|(name, (it, _))| (name.clone(), it.to_type(with_optional))))
            }
        }
    }

    pub fn apply(&self, value: &Value) -> Result<Value, ConvertError> {
        convert(&self.with_defaults(value), &self.ty())
    }

    /// Fills in optional attributes. Collections come back as tuples and objects, since their members may now differ.
    fn with_defaults(&self, value: &Value) -> Value {
        let filled = match (self, value.data()) {
            (Constraint::Exact(_), _) => return value.clone(),
            (Constraint::Collection(_, element), _) if matches!(**element, Constraint::Exact(_)) => {
                return value.clone();
            }
            (_, Data::Null) => Value::null(self.widened(value.ty())),
            (_, Data::Unknown) => Value::refined(self.widened(value.ty()), value.refinement().clone()),
            (Constraint::Collection(_, element), Data::Seq(elements)) => {
                Value::tuple(elements.iter().map(|it| element.with_defaults(it)).collect())
            }
            (Constraint::Collection(_, element), Data::Map(entries)) => {
                Value::object(entries.iter().map(|(key, it)| (key.clone(), element.with_defaults(it))).collect())
            }
            (Constraint::Tuple(wanted), Data::Seq(elements)) if wanted.len() == elements.len() => {
                Value::tuple(wanted.iter().zip(elements).map(|(wanted, it)| wanted.with_defaults(it)).collect())
            }
            (Constraint::Object(wanted), Data::Map(entries)) => {
                let attributes = wanted.iter().filter_map(|(name, (wanted, default))| {
                    let given =
                        entries.get(name).filter(|it| !it.is_null() || default.as_ref().is_none_or(Value::is_null));
                    Some((name.clone(), wanted.with_defaults(given.or(default.as_ref())?)))
                });
                Value::object(attributes.collect())
            }
            _ => return value.clone(),
        };
        filled.in_place_of(value)
    }

    /// The type of a null or an unknown, with the optional attributes that it lacks.
    fn widened(&self, ty: &Type) -> Type {
        match (self, ty) {
            (Constraint::Collection(_, element), Type::List(of) | Type::Set(of)) => Type::list(element.widened(of)),
            (Constraint::Collection(_, element), Type::Map(of)) => Type::map(element.widened(of)),
            (Constraint::Collection(_, element), Type::Tuple(of)) => {
                Type::tuple(of.iter().map(|it| element.widened(it)))
            }
            (Constraint::Collection(_, element), Type::Object(of)) => {
                Type::object(of.iter().map(|(name, it)| (name.clone(), element.widened(it))))
            }
            (Constraint::Object(wanted), Type::Object(of)) => {
                Type::object(wanted.iter().filter_map(|(name, (wanted, default))| {
                    let given = of.get(name).map(|it| wanted.widened(it));
                    Some((name.clone(), given.or_else(|| default.as_ref().map(|_| wanted.ty()))?))
                }))
            }
            _ => ty.clone(),
        }
    }
}

impl Evaluator<'_> {
    pub fn constraint(&mut self, expr: &Expr) -> Constraint {
        let collection = |name: &str| match name {
            "list" => Some(Type::list as fn(Type) -> Type),
            "set" => Some(Type::set as _),
            "map" => Some(Type::map as _),
            _ => None,
        };
        let keyword = match &expr.kind {
            ExprKind::Name(name) => Some(&**name),
            ExprKind::Wrapped(inner) => return self.constraint(inner),
            // Terraform 0.11 quoted its types.
            _ => expr.as_str(),
        };
        let found = match (&expr.kind, keyword) {
            (_, Some("any")) => Some(Constraint::Exact(Type::Dynamic)),
            (_, Some(name)) => {
                let primitive = [Type::String, Type::Number, Type::Bool].into_iter().find(|ty| ty.kind() == name);
                primitive.or_else(|| Some(collection(name)?(Type::Dynamic))).map(Constraint::Exact)
            }
            (ExprKind::Call(call), _) => match (call.name.as_str(), &call.arguments[..]) {
                ("tuple", [Expr { kind: ExprKind::Tuple(elements), .. }]) => {
                    Some(Constraint::Tuple(elements.iter().map(|it| self.constraint(it)).collect()))
                }
                ("object", [Expr { kind: ExprKind::Object(items), .. }]) => {
                    let attributes =
                        items.iter().map(|(key, it)| Some((key.as_str()?.into(), self.attribute_constraint(it))));
                    attributes.collect::<Option<_>>().map(Constraint::Object)
                }
                (name, [element]) => {
                    collection(name).map(|of| Constraint::Collection(of, Box::new(self.constraint(element))))
                }
                _ => None,
            },
            _ => None,
        };
        found.unwrap_or_else(|| {
            let detail = match keyword {
                Some(word) => format!("The keyword \"{word}\" is not a valid type specification."),
                None => "A type specification is either a primitive type keyword (bool, number, string) or a complex \
                         type constructor call, like list(string)."
                    .to_owned(),
            };
            self.error(expr.span, "Invalid type specification", detail);
            Constraint::Exact(Type::Dynamic)
        })
    }

    fn attribute_constraint(&mut self, expr: &Expr) -> (Constraint, Option<Value>) {
        let (ty, default) = match &expr.kind {
            ExprKind::Call(call) if call.name == "optional" && !call.arguments.is_empty() => {
                (&call.arguments[0], call.arguments.get(1))
            }
            _ => return (self.constraint(expr), None),
        };
        let constraint = self.constraint(ty);
        let value = default.map_or(Value::null(Type::Dynamic), |default| self.eval(default, &Scope::default()));
        let default = constraint.apply(&value).unwrap_or_else(|error| {
            let detail = format!("This default value is not compatible with the attribute's type constraint: {error}.");
            self.error(expr.span, "Invalid default value for optional attribute", detail)
        });
        (constraint, Some(default))
    }
}
