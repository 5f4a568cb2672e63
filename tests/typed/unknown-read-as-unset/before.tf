resource "kubernetes_network_policy_v1" "test" {
  metadata {
    name   = "demo"
    labels = { revision = "1" }
  }
  spec {
    policy_types = ["Egress"]
    pod_selector {
      match_labels = { app = "web" }
    }
    egress {
      to {
        ip_block {
          cidr = "192.0.2.0/24"
        }
      }
    }
  }
}
