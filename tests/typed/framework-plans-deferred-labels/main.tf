resource "kubernetes_config_map_v1" "source" {
  metadata {
    name   = "demo"
    labels = { team = "blue" }
  }
  data = { k = "v" }
}

data "kubernetes_config_map_v1" "source" {
  metadata {
    name = "demo"
  }
  depends_on = [kubernetes_config_map_v1.source]
}

resource "kubernetes_validating_admission_policy_v1" "test" {
  metadata = { name = "demo", labels = data.kubernetes_config_map_v1.source.metadata[0].labels }
  spec = {
    failure_policy    = "Fail"
    audit_annotations = [{ key = "seen", value_expression = "'yes'" }]
    match_constraints = { resource_rules = [{ api_groups = ["example.test"], api_versions = ["v1"], operations = ["CREATE"], resources = ["widgets"] }] }
    validations       = [{ expression = "true", message = "ok" }]
  }
}
