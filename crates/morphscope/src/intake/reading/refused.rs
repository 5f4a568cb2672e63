//! The provider's own errors and panics.

use morphscope_cty::{Path, Step, Type};
use morphscope_trace::words::{a_type, code};

use super::Reading;
use crate::Owner;
use crate::intake::symptom::Symptom;

pub(super) fn read(symptom: &Symptom, path: &Path) -> Reading {
    let here = if path.is_root() { "a field".to_owned() } else { code(path) };
    match symptom {
        Symptom::UntypedUnknown { member, wanted } => untyped_unknown(member.as_ref(), wanted),
        Symptom::TypedUnknown => Reading::new(
            "typed-unknown",
            Owner::Provider,
            format!("{here} is unknown while planning, and the provider tries to read it"),
            "The provider lets an unknown through only if it is a string, a number or a boolean where the schema wants \
             just that. It fails on an unknown list, map or object.",
        )
        .advise("Write the collection out, with only its leaves unknown, or apply what it comes from first, with `-target`."),
        Symptom::TupleLength => Reading::new(
            "typed-collection-rejected",
            Owner::Provider,
            format!("{here} is a typed list, and the provider's type for it is a tuple of one"),
            "A list whose items hold a free-form field becomes a one-element tuple type. A literal of any length fits \
             that, and a typed list or set does not. After an upgrade, the list may be the one in the state.",
        )
        .advise("Wrap the value as `[for item in VALUE : item]`, which gives a tuple.")
        .advise("If the manifest has a literal there, remove the resource from the state and import it again."),
        Symptom::NestedTuple => Reading::new(
            "nested-tuple-length",
            Owner::Provider,
            "a list inside a list has another length than the provider's type for it",
            "Lists whose items hold a free-form field are typed as tuples, and the provider loses track of the length \
             of one that is nested in another. The manifest is not at fault.",
        )
        .advise("Releases 2.22.0 to 2.29.0 handle the most shapes. Paste the manifest and its CRD to see which releases pass."),
        Symptom::MixedElements => Reading::new(
            "mixed-element-types",
            Owner::Provider,
            "the free-form members of one list or map differ in type",
            "Free-form content takes its type from what is written, and the provider puts such members in a collection \
             that allows one type only.",
        )
        .advise("Give every member the same keys and the same lengths of lists. For a list, upgrade the provider."),
        Symptom::MixedOnArrival => Reading::new(
            "mixed-element-types",
            Owner::Provider,
            "the members of one list or map differ in type",
            "The provider hands Terraform such a collection where maps of free-form values are nested in a map. The crash \
             names no resource, though, and other providers and some expressions can cause it too.",
        )
        .advise("Look for a map of maps in a manifest, and give every inner value the same shape. Leave empty inner maps out."),
        Symptom::MapForObject => Reading::new(
            "typed-collection-rejected",
            Owner::Provider,
            "a typed map stands where the schema has an object",
            "The provider fills in the attributes that an object leaves out, and does not do so for a map.",
        )
        .advise("Wrap the value as `{ for key, value in VALUE : key => value }`, which gives an object."),
        Symptom::Undeclared => Reading::new(
            "attribute-undeclared",
            Owner::Configuration,
            format!("the schema has no attribute {here}"),
            "It is misspelt, at the wrong level, or from another version of the CRD than the cluster has. The provider \
             refuses it even where the API server would keep it.",
        )
        .advise("Compare it with what `kubectl explain` shows for its parent."),
        Symptom::Incompatible { wanted } => Reading::new(
            "wrong-type",
            Owner::Configuration,
            format!("{here} is not {}", wanted.as_ref().map_or("of the schema's type".to_owned(), a_type)),
            "The provider converts the manifest to the type that it derives from the schema, and has no conversion \
             for this value.",
        )
        .advise("Write the value in the shape that `kubectl explain` gives. A nested document belongs in `yamlencode()`."),
        Symptom::PriorMisfit => Reading::new(
            "prior-value-misfit",
            Owner::Provider,
            "the update does not fit the types that the state has",
            "The provider copies unset fields from the prior object. Free-form content and tuples have their shape in \
             their type, so a list that grows or shrinks no longer fits.",
        )
        .advise("Remove the resource from the state and import it again, or replace it with `-replace`."),
        _ => surroundings(symptom),
    }
}

fn untyped_unknown(member: Option<&Step>, wanted: &Type) -> Reading {
    let what = match member {
        Some(Step::Attr(name) | Step::Key(name)) => code(name),
        Some(Step::Index(index)) => format!("element {index} of a list"),
        None => "a value".to_owned(),
    };
    let function = match wanted {
        Type::Number => "tonumber",
        Type::Bool => "tobool",
        _ => "tostring",
    };
    let explanation = "The value is unknown while planning, and a function such as `try()`, `lookup()` or `yamldecode()`, \
                       often inside a module's output, has erased its type. The provider cannot put such a value into a \
                       typed map or list. Up to 2.18.1 it panics, and from 2.19.0 it gives an error.";
    let reading =
        Reading::new("untyped-unknown", Owner::Provider, format!("{what} is an unknown of no type"), explanation);
    if wanted.is_primitive() {
        reading.advise(format!("Wrap the expression in `{function}()`, which gives the unknown a type."))
    } else {
        reading.advise(
            "Write the object or the list out, with only its leaves unknown, and wrap each of those in `tostring()`.",
        )
    }
}

/// Errors that have nothing to do with types.
fn surroundings(symptom: &Symptom) -> Reading {
    let (cause, title, explanation, advice) = match symptom {
        Symptom::KindNotInstalled => (
            "kind-not-installed",
            "the cluster does not have this kind while planning",
            "The provider needs the kind's schema to plan, so a CRD that the same run installs comes too late. \
             `depends_on` does not help.",
            "Install the CRD in an earlier run, with `-target` or from another root module. Check the `apiVersion` too.",
        ),
        Symptom::NoCluster => (
            "cluster-unreachable",
            "the provider has no cluster to ask while planning",
            "The provider reads schemas from the cluster during the plan. Its settings are missing, or come from a \
             cluster that the same run creates.",
            "Create the cluster in an earlier run, with `-target` or from another root module.",
        ),
        Symptom::AlreadyExists => (
            "already-exists",
            "the object is in the cluster already, and not in Terraform's state",
            "A create first checks that there is no such object.",
            "Import it, with an id of the form `apiVersion=…,kind=…,namespace=…,name=…`.",
        ),
        Symptom::Conflict => (
            "request-refused",
            "another field manager owns a field that the manifest sets",
            "Something else, such as `kubectl` or an operator, has set the field to another value.",
            "Leave the field out, or take it over with `field_manager { force_conflicts = true }`.",
        ),
        Symptom::NamespaceMissing => (
            "namespace-missing",
            "this kind is namespaced, and the manifest gives no namespace",
            "Unlike `kubectl`, the provider has no default namespace.",
            "Set `metadata.namespace`.",
        ),
        Symptom::NamespaceForbidden => (
            "namespace-forbidden",
            "this kind is cluster-wide, and the manifest gives a namespace",
            "`kubectl` ignores such a namespace, and the provider refuses it.",
            "Remove `metadata.namespace`.",
        ),
        Symptom::KeyMissing => (
            "manifest-malformed",
            "the manifest lacks `apiVersion`, `kind` or `metadata`",
            "The provider needs all three at the top of `manifest`. A list of objects, or a file's text, has none of them.",
            "Give one decoded object to each resource, with `for_each` over `manifest_decode_multi()` if there are several.",
        ),
        Symptom::BadComputedField => (
            "computed-field-invalid",
            "an entry of `computed_fields` is not a plain path",
            "An entry is made of `.name`, `[0]` and `[\"key\"]`. There are no wildcards.",
            "Write an entry for each index, or name the whole list.",
        ),
        Symptom::StatusGiven => (
            "status-set",
            "the manifest sets `status`, which the provider forbids",
            "Generated manifests often end in an empty `status`. The provider refuses even a null one.",
            "Remove `status`. For decoded YAML: `{ for key, value in VALUE : key => value if key != \"status\" }`.",
        ),
        _ => (
            "request-refused",
            "the API server refuses the object",
            "The request is not valid for this cluster. The message is the server's own.",
            "`kubectl apply --server-side --dry-run=server` gives the same refusal without Terraform.",
        ),
    };
    Reading::new(cause, Owner::Configuration, title, explanation).advise(advice)
}
