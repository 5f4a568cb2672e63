resource "terraform_data" "values" {
  input = "2"
}

resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "example.test/v1"
    kind       = "Widget"
    metadata   = { name = "demo", namespace = "default" }
    spec       = { values = jsondecode(terraform_data.values.output) }
  }
}
