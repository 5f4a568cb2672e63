resource "kubernetes_persistent_volume_claim_v1" "test" {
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
