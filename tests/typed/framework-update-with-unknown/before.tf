resource "kubernetes_validating_admission_policy_v1" "test" {
  metadata = { name = "demo" }
  spec = {
    failure_policy    = "Fail"
    audit_annotations = [{ key = "seen", value_expression = "'yes'" }]
    match_constraints = { resource_rules = [{ api_groups = ["example.test"], api_versions = ["v1"], operations = ["CREATE"], resources = ["widgets"] }] }
    validations       = [{ expression = "true", message = "ok" }]
  }
}
