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

resource "kubernetes_persistent_volume_claim_v1" "test" {
  metadata {
    name   = "demo"
    labels = { revision = "2" }
  }
  wait_until_bound = false
  spec {
    access_modes = ["ReadWriteOnce"]
    resources {
      requests = { storage = data.kubernetes_config_map_v1.source.metadata[0].labels == null ? "2Gi" : "1Gi" }
    }
  }
}
