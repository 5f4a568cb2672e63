//! The stages of a run.

#![warn(missing_docs)]

use serde::{Deserialize, Serialize};

macro_rules! stages {
    ($($name:ident $title:literal $about:literal)*) => {
        /// A stage of `terraform apply`, in the order in which they run. Only an update has a refresh.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        #[non_exhaustive]
        pub enum Stage {
            $(#[doc = $about] $name,)*
        }

        impl Stage {
            /// In order.
            pub const ALL: &[Stage] = &[$(Stage::$name,)*];

            /// A word or two, for a heading.
            pub fn title(self) -> &'static str {
                [$($title,)*][self as usize]
            }

            /// Who does what in this stage, in one sentence.
            pub fn about(self) -> &'static str {
                [$($about,)*][self as usize]
            }
        }
    };
}

stages! {
    Evaluate "Evaluate" "Terraform turns the configuration into a typed value, which may hold unknowns."
    Validate "Validate" "The provider checks the manifest's required keys, its kind and its namespace."
    ResolveType "Type" "The provider turns the kind's schema into a Terraform type."
    Refresh "Refresh" "The provider reads the live object into the prior state."
    Morph "Morph" "The provider converts the manifest to the schema's type."
    Backfill "Backfill" "The provider makes every unset field unknown, for the cluster to fill in."
    Plan "Plan" "The provider plans the new object, from the configuration and the prior state."
    FinalPlan "Final plan" "At apply, Terraform plans again with the unknowns resolved and compares both plans."
    Request "Request" "The provider turns the planned object into JSON for the API server."
    Cluster "Cluster" "The API server defaults, prunes and admits the object, and answers."
    ReadBack "Read back" "The provider converts the answer to the schema's type."
    Compare "Compare" "Terraform checks the result against the plan."
    NextPlan "Next plan" "Terraform plans once more, which should find nothing to do."
}
