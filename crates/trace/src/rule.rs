//! The rules that stages apply. Reports and traces print their ids, which therefore never change.

macro_rules! rules {
    ($($(#[$doc:meta])* $name:ident = $id:literal,)*) => {
        /// What decided a step, or why a response differs from its request.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Rule {
            $($(#[$doc])* $name,)*
        }

        impl Rule {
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
    // Evaluate
    ManifestEvaluated = "manifest-evaluated",
    ManifestFromPlan = "manifest-from-plan",
    ConfigurationError = "configuration-error",
    Unevaluable = "unevaluable",
    AssumedValue = "assumed-value",
    TypedCollection = "typed-collection",
    ConditionalUnifies = "conditional-unifies",
    VariableConverted = "variable-converted",
    UnknownValue = "unknown-value",
    UnknownUntilApply = "unknown-until-apply",
    UnknownCondition = "unknown-condition",
    UnknownLosesType = "unknown-loses-type",
    UnknownGainsType = "unknown-gains-type",
    UnknownSpreads = "unknown-spreads",
    // Validate
    RequiredKeys = "required-keys",
    Scope = "scope",
    NotAnObject = "not-an-object",
    MissingKey = "missing-key",
    StatusGiven = "status-given",
    BadComputedField = "bad-computed-field",
    KindUnreadable = "kind-unreadable",
    KindNotInstalled = "kind-not-installed",
    VersionNotServed = "version-not-served",
    NamespaceMissing = "namespace-missing",
    NamespaceForbidden = "namespace-forbidden",
    // Type
    ResourceType = "resource-type",
    CommonField = "common-field",
    Primitive = "primitive",
    IntOrString = "int-or-string",
    FreeForm = "free-form",
    ClosedObject = "closed-object",
    PropertiesToObject = "properties-to-object",
    AdditionalPropertiesToMap = "additional-properties-to-map",
    ArrayToList = "array-to-list",
    ArrayToTuple = "array-to-tuple",
    UnsupportedSchema = "unsupported-schema",
    // Refresh
    ObjectGone = "object-gone",
    StateAssumedFresh = "state-assumed-fresh",
    // Morph
    SameType = "same-type",
    NullTyped = "null-typed",
    PrimitiveConverted = "primitive-converted",
    DigitsLost = "digits-lost",
    MembersConverted = "members-converted",
    CollectionConverted = "collection-converted",
    FreeFormPassed = "free-form-passed",
    UntypedUnknownPassed = "untyped-unknown-passed",
    TypedCollectionPassed = "typed-collection-passed",
    TypedMapEmptied = "typed-map-emptied",
    UndeclaredDropped = "undeclared-dropped",
    UndeclaredAttribute = "undeclared-attribute",
    Undeclared = "undeclared",
    TypedUnknown = "typed-unknown",
    Incompatible = "incompatible",
    Unparsable = "unparsable",
    TupleLength = "tuple-length",
    MemberMisfit = "member-misfit",
    MixedElements = "mixed-elements",
    AttributeMissing = "attribute-missing",
    EmptyTuple = "empty-tuple",
    // Backfill
    UnsetToUnknown = "unset-to-unknown",
    NullElementToUnknown = "null-element-to-unknown",
    UnknownTyped = "unknown-typed",
    SiblingPinnedType = "sibling-pinned-type",
    // Plan
    NoSchema = "no-schema",
    ComputedToUnknown = "computed-to-unknown",
    ComputedKeepsPrior = "computed-keeps-prior",
    ComputedUnmatched = "computed-unmatched",
    FreeFormChanged = "free-form-changed",
    FreeFormReplaces = "free-form-replaces",
    NullStaysUnknown = "null-stays-unknown",
    PreviouslySet = "previously-set",
    PriorValueCopied = "prior-value-copied",
    UnknownPlannedAsPrior = "unknown-planned-as-prior",
    AbsentFromPrior = "absent-from-prior",
    InfiniteNumber = "infinite-number",
    Action = "action",
    // Final plan
    SamePlan = "same-plan",
    UnknownResolved = "unknown-resolved",
    ActionChanged = "action-changed",
    // Request
    RequestBuilt = "request-built",
    ComputedRestored = "computed-restored",
    SentAsInteger = "sent-as-integer",
    NullSentAsEmpty = "null-sent-as-empty",
    EmptyObjectSent = "empty-object-sent",
    NullNotSent = "null-not-sent",
    NullElementNotSent = "null-element-not-sent",
    EmptyObjectNotSent = "empty-object-not-sent",
    ConfiguredValueNotSent = "configured-value-not-sent",
    Unsendable = "unsendable",
    BadName = "bad-name",
    AlreadyExists = "already-exists",
    // Read back
    ObjectRead = "object-read",
    ReadAsString = "read-as-string",
    ReadAsTuple = "read-as-tuple",
    UndeclaredNotRead = "undeclared-not-read",
    Unreadable = "unreadable",
    // Compare and next plan
    Consistent = "consistent",
    TypeChanged = "type-changed",
    ValueChanged = "value-changed",
    HiddenDifference = "hidden-difference",
    Settled = "settled",
    PerpetualDiff = "perpetual-diff",
    // Cluster
    Answered = "answered",
    Stored = "stored",
    Refused = "refused",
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
    /// Whether a webhook made the change, and not the API server.
    pub fn is_webhook(self) -> bool {
        matches!(
            self,
            Rule::WebhookPatch
                | Rule::WebhookWritesEmptyStruct
                | Rule::WebhookOmitsEmpty
                | Rule::WebhookOmitsZero
                | Rule::WebhookNormalisesDuration
                | Rule::WebhookNormalisesQuantity
        )
    }
}
