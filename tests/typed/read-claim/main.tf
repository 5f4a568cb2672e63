resource "kubernetes_persistent_volume_claim_v1" "source" {
  metadata {
    name   = "demo"
    labels = { revision = "1" }
  }
  wait_until_bound = false
  spec {
    access_modes = ["ReadWriteOnce"]
    resources {
      requests = { storage = "1Gi" }
    }
  }
}

data "kubernetes_persistent_volume_claim_v1" "source" {
  metadata {
    name = "demo"
  }
  depends_on = [kubernetes_persistent_volume_claim_v1.source]
}

resource "terraform_data" "test" {
  input = length(data.kubernetes_persistent_volume_claim_v1.source.spec)
}
