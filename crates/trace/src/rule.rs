//! The rules that stages apply.

/// What decided a step, or why a response differs from its request. A rule's id is its name in kebab case. Reports,
/// traces and lessons hold those ids, so a rule that is renamed must keep its id with `#[strum(serialize)]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[rustfmt::skip]
pub enum Rule {
    // Evaluate
    ManifestEvaluated, ManifestFromPlan, ConfigurationError, Unevaluable, AssumedValue, TypedCollection,
    ConditionalUnifies, VariableConverted, UnknownValue, UnknownUntilApply, UnknownCondition, UnknownLosesType,
    UnknownGainsType, UnknownSpreads, ArgumentsEvaluated, ReadDeferred, ReadPlannedEmpty, ReadBeforeCreated, ReadDuringApply,
    // Validate
    RequiredKeys, Scope, NotAnObject, MissingKey, StatusGiven, BadComputedField, KindUnreadable, KindNotInstalled,
    VersionNotServed, NamespaceMissing, NamespaceForbidden, BadSetting,
    // Type
    ResourceType, CommonField, Primitive, IntOrString, FreeForm, ClosedObject, PropertiesToObject,
    AdditionalPropertiesToMap, ArrayToList, ArrayToTuple, UnsupportedSchema,
    // Refresh
    ObjectGone, StateAssumedFresh, Moved, Imported, ImportFailed, Drift,
    // Morph
    SameType, NullTyped, PrimitiveConverted, DigitsLost, MembersConverted, CollectionConverted, FreeFormPassed,
    UntypedUnknownPassed, TypedCollectionPassed, TypedMapEmptied, UndeclaredDropped, UndeclaredAttribute, Undeclared,
    TypedUnknown, Incompatible, Unparsable, TupleLength, MemberMisfit, MixedElements, AttributeMissing, EmptyTuple,
    // Backfill
    UnsetToUnknown, NullElementToUnknown, UnknownTyped, SiblingPinnedType,
    // Plan
    NoSchema, ComputedToUnknown, ComputedKeepsPrior, ComputedUnmatched, FreeFormChanged, FreeFormReplaces,
    NullStaysUnknown, PreviouslySet, PriorValueCopied, UnknownPlannedAsPrior, AbsentFromPrior, InfiniteNumber, Action,
    ChangeIgnored, NothingIgnored, DestroyPrevented, ConditionHolds, ConditionFailed,
    // Plan of a typed resource
    DefaultPlanned, UnknownHidesMembers, UnknownMissed, ForcesReplacement,
    // Final plan
    SamePlan, UnknownResolved, ActionChanged,
    // Request
    RequestBuilt, ComputedRestored, SentAsInteger, NullSentAsEmpty, EmptyObjectSent, NullNotSent, NullElementNotSent,
    EmptyObjectNotSent, ConfiguredValueNotSent, Unsendable, BadName, AlreadyExists,
    // Read back
    ObjectRead, ReadAsString, ReadAsTuple, UndeclaredNotRead, Unreadable, WaitAssumed,
    // Compare and next plan
    Consistent, TypeChanged, ValueChanged, HiddenDifference, Settled, PerpetualDiff,
    // Cluster
    Answered, Stored, Refused, CelPassed, CelSkipped, CelRatcheted, CelNotEvaluated, Ratcheted, Conflict, ConflictForced,
    /// `""`, `[]` or `{}` was not stored.
    EmptyDropped,
    /// `0` or `false` was not stored.
    ZeroDropped,
    NullDropped,
    /// An unset field got its default.
    Defaulted,
    /// An empty or zero value counted as unset, and got the default.
    ZeroDefaulted,
    /// An unset object came back, because Go always writes that struct.
    EmptyStructAdded,
    QuantityCanonical,
    /// A time, base64 text or number came back in another spelling.
    ValueCanonical,
    /// The schema does not declare the field.
    Pruned,
    /// The field is declared, and the server does not store it.
    #[strum(serialize = "field-discarded")]
    Discarded,
    StringData, LabelAdded, AnnotationAdded,
    /// A list gained an element, or was created for one.
    ElementInjected,
    /// The server chose a value, for which the model has only a placeholder.
    Allocated,
    /// The server replaced what was sent.
    Overwritten,
    /// An update left in place what the request does not mention.
    KeptFromLive,
    /// The same, for what another field manager owns.
    KeptByManager,
    WebhookPatch, WebhookOmitsEmpty, WebhookOmitsZero, WebhookWritesEmptyStruct, WebhookNormalisesDuration,
    WebhookNormalisesQuantity,
    /// An observed difference that the model does not make.
    Unexplained,
}

impl Rule {
    pub fn id(self) -> &'static str {
        self.into()
    }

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
