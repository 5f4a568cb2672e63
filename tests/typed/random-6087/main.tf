resource "kubernetes_config_map_v1" "source" {
  metadata {
    name   = "demo"
    labels = { revision = "2" }
    annotations = {
      v7 = jsonencode([])
    }
  }
  data = {
    v7 = jsonencode([])
  }
}

locals {
  name = kubernetes_config_map_v1.source.metadata[0].name
}

data "kubernetes_config_map_v1" "source" {
  metadata {
    name = "demo"
  }
  depends_on = [kubernetes_config_map_v1.source]
}

resource "kubernetes_secret_v1" "test" {
  metadata {
    name   = "demo"
    labels = { revision = "2" }
  }
  type = "example.test/token"
  data = { user = "bob" }
  dynamic "timeouts" {
    for_each = data.kubernetes_config_map_v1.source.immutable == null ? ["2m"] : []
    content {
      create = timeouts.value
    }
  }
}
