resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "autoscaling/v2beta1"
    kind       = "HorizontalPodAutoscaler"
    metadata   = { name = "demo", namespace = "default" }
    spec       = { maxReplicas = 3, scaleTargetRef = { kind = "Deployment", name = "a" }, metrics = [{ type = "Resource", resource = { name = "cpu", targetAverageUtilization = 50 } }] }
  }
}
