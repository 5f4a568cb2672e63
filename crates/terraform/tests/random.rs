//! Seeded random types and values. The tests of `terraform-output` use them too.

use morphscope_cty::{Data, Name, Number, Type, Value};

/// A xorshift generator.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 16) as usize % bound
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len())]
    }

    fn text(&mut self) -> Name {
        let parts =
            ["a", "b", " ", "\"", "\\", "\n", "é", "\u{1}", "\u{200b}", "})", ", ", "cty.", "<", ">", ":", "🙂"];
        (0..self.below(4)).map(|_| self.pick(&parts)).collect::<String>().into()
    }

    pub fn ty(&mut self, depth: usize) -> Type {
        match self.below(if depth == 0 { 3 } else { 8 }) {
            0 => Type::String,
            1 => Type::Number,
            2 => Type::Bool,
            3 => Type::list(self.ty(depth - 1)),
            4 => Type::set(self.ty(depth - 1)),
            5 => Type::map(self.ty(depth - 1)),
            6 => Type::tuple((0..self.below(3)).map(|_| self.ty(depth - 1))),
            _ => Type::object((0..self.below(4)).map(|_| (self.text(), self.ty(depth - 1)))),
        }
    }

    /// A wholly known value, with some nulls.
    pub fn value(&mut self, ty: &Type) -> Value {
        let count = self.below(4);
        match ty {
            _ if self.below(8) == 0 => Value::null(ty.clone()),
            Type::Dynamic => Value::null(Type::Dynamic),
            Type::String => Value::string(self.text()),
            Type::Bool => Value::bool(count < 2),
            Type::Number => {
                let digits = self.pick(&["0", "-7", "443", "0.5", "0.1", "111122223333", "1e30", "-2.5e-9"]);
                Value::number(Number::parse(digits).expect("a number"))
            }
            Type::List(element) => Value::list((**element).clone(), (0..count).map(|_| self.value(element)).collect()),
            Type::Set(element) => Value::set((**element).clone(), (0..count).map(|_| self.value(element)).collect()),
            Type::Map(element) => {
                Value::map((**element).clone(), (0..count).map(|_| (self.text(), self.value(element))).collect())
            }
            Type::Tuple(types) => Value::tuple(types.iter().map(|ty| self.value(ty)).collect()),
            Type::Object(types) => {
                Value::object(types.iter().map(|(name, ty)| (name.clone(), self.value(ty))).collect())
            }
        }
    }

    /// The same value with some of its parts made unknown.
    pub fn forget(&mut self, value: &Value) -> Value {
        match (value.data(), value.ty()) {
            _ if self.below(5) == 0 => Value::unknown(value.ty().clone()),
            (Data::Seq(elements), Type::Set(element)) => {
                Value::set((**element).clone(), elements.iter().map(|element| self.forget(element)).collect())
            }
            (Data::Seq(elements), ty) => {
                Value::new(ty.clone(), Data::Seq(elements.iter().map(|element| self.forget(element)).collect()))
            }
            (Data::Map(members), ty) => {
                let members: std::collections::BTreeMap<_, _> =
                    members.iter().map(|(name, member)| (name.clone(), self.forget(member))).collect();
                Value::new(ty.clone(), Data::Map(members))
            }
            _ => value.clone(),
        }
    }
}
