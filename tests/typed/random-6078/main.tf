resource "kubernetes_config_map_v1" "source" {
  metadata {
    name   = "demo"
    labels = { revision = "2" }
    annotations = {
      v3 = jsonencode("Opaque")
    }
  }
  data = {
    v3 = jsonencode("Opaque")
  }
}

locals {
  name = kubernetes_config_map_v1.source.metadata[0].name
}

data "kubernetes_config_map_v1" "source" {
  metadata {
    name = local.name
  }
  lifecycle {
    postcondition {
      condition     = self.id != ""
      error_message = "None."
    }
  }
}

resource "kubernetes_secret_v1" "test" {
  metadata {
    name   = "demo"
    labels = { revision = "2" }
  }
  type = try(jsondecode(data.kubernetes_config_map_v1.source.metadata[0].annotations["v3"]), null)
  data = { user = "bob" }
  dynamic "timeouts" {
    for_each = []
    content {
      create = timeouts.value
    }
  }
}
