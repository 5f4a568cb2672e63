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

resource "terraform_data" "test" {
  input = { team = try(data.kubernetes_config_map_v1.source.metadata[0].labels.team, "none") }
}
