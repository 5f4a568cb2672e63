//! The kinds of change that a cluster makes.

macro_rules! rules {
    ($($(#[$doc:meta])* $name:ident = $id:literal,)*) => {
        /// Why a response differs from its request.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Rule {
            $($(#[$doc])* $name,)*
        }

        impl Rule {
            pub const ALL: &[Rule] = &[$(Rule::$name,)*];

            /// The stable name, as reports and traces print it.
            pub fn id(self) -> &'static str {
                match self {
                    $(Rule::$name => $id,)*
                }
            }
        }
    };
}

rules! {
    /// `""`, `[]` or `{}` was not stored.
    EmptyDropped = "empty-dropped",
    /// `0` or `false` was not stored.
    ZeroDropped = "zero-dropped",
    NullDropped = "null-dropped",
    /// An unset field got its default.
    Defaulted = "defaulted",
    /// An empty or zero value counted as unset, and got the default.
    ZeroDefaulted = "zero-defaulted",
    /// An unset object came back, because Go always writes that struct.
    EmptyStructAdded = "empty-struct-added",
    QuantityCanonical = "quantity-canonical",
    /// A time, base64 text or number came back in another spelling.
    ValueCanonical = "value-canonical",
    /// The schema does not declare the field.
    Pruned = "pruned",
    /// The field is declared, and the server does not store it.
    Discarded = "field-discarded",
    StringData = "string-data",
    LabelAdded = "label-added",
    AnnotationAdded = "annotation-added",
    /// A list gained an element, or was created for one.
    ElementInjected = "element-injected",
    /// The server chose a value, for which the model has only a placeholder.
    Allocated = "allocated",
    /// The server replaced what was sent.
    Overwritten = "overwritten",
    /// An update left in place what the request does not mention.
    KeptFromLive = "kept-from-live",
    WebhookPatch = "webhook-patch",
    WebhookOmitsEmpty = "webhook-omits-empty",
    WebhookOmitsZero = "webhook-omits-zero",
    WebhookWritesEmptyStruct = "webhook-writes-empty-struct",
    WebhookNormalisesDuration = "webhook-normalises-duration",
    WebhookNormalisesQuantity = "webhook-normalises-quantity",
    /// An observed difference that the model does not make.
    Unexplained = "unexplained",
}

impl Rule {
    pub fn from_id(id: &str) -> Option<Rule> {
        Rule::ALL.iter().copied().find(|rule| rule.id() == id)
    }

    /// Whether the supplied patch or a habit made the change, and not the API server.
    pub fn is_webhook(self) -> bool {
        self.id().starts_with("webhook-")
    }
}
