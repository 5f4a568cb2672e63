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

resource "kubernetes_service_account_v1" "test" {
  metadata {
    name = "demo"
  }
  dynamic "image_pull_secret" {
    for_each = data.kubernetes_config_map_v1.source.metadata[0].labels
    content {
      name = image_pull_secret.value
    }
  }
}
