resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "cert-manager.io/v1"
    kind       = "Certificate"
    metadata   = { name = "demo", namespace = "default" }
    spec = {
      secretName            = "demo"
      duration              = "2160h"
      isCA                  = false
      encodeUsagesInRequest = false
      dnsNames              = []
    }
  }
}
