resource "terraform_data" "limits" {
  input = ["2m"]
}

resource "kubernetes_secret_v1" "test" {
  metadata {
    name = "demo"
  }
  dynamic "timeouts" {
    for_each = terraform_data.limits.output
    content {
      create = timeouts.value
    }
  }
}
