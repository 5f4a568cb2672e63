# A widget with every field.
---
apiVersion: example.test/v1
kind: Widget
metadata:
  name: demo
  namespace: default
  labels:
    app.kubernetes.io/name: demo # the selector reads this
    # One for each feature.
    example.test/alpha: "yes"
    example.test/beta: "yes"
    example.test/gamma: "yes"
    example.test/delta: "yes"
    example.test/epsilon: "yes"
    example.test/zeta: "yes"
    example.test/eta: "yes"
    example.test/theta: "yes"
    example.test/iota: "yes"
    example.test/kappa: "yes"
    example.test/lambda: "yes"
    example.test/mu: "yes"
    example.test/nu: "yes"
    example.test/xi: "yes"
    example.test/omicron: "yes"
    example.test/pi: "yes"
    example.test/rho: "yes"
    example.test/sigma: "yes"
    example.test/tau: "yes"
    example.test/upsilon: "yes"
    example.test/phi: "yes"
    example.test/chi: "yes"
    example.test/psi: "yes"
    example.test/omega: "yes"
spec:
  host: "*.example.test"
  since: '2024-01-02T03:04:05Z'
  features:
    alpha: false
    beta: true
    gamma: true
    delta: false
    epsilon: true
    zeta: true
    eta: false
    theta: true
    iota: true
    kappa: false
    lambda: true
    mu: true
    nu: false
    xi: true
    omicron: true
    pi: false
    rho: true
    sigma: true
    tau: false
    upsilon: true
    phi: true
    chi: false
    psi: true
    omega: true
  limits:
    cpu: 500m
    memory: 1Gi
  listeners:
    - name: web
      port: 8080
    - name: admin
      socket: /run/admin.sock
  owner:
    key: aGVsbG8=
    mail: team@example.test
    share: 0.5
    site: https://example.test/team
    tags: {alpha: a0, beta: b1, gamma: g2, delta: d3, epsilon: e4, zeta: z5, eta: e6, theta: t7, iota: i8, kappa: k9, lambda: l10, mu: m11, nu: n12, xi: x13, omicron: o14, pi: p15, rho: r16, sigma: s17, tau: t18, upsilon: u19, phi: p20, chi: c21, psi: p22, omega: o23}
  peers:
  # - address: 10.0.0.9
  - {address: 10.0.0.1, quota: 5000000000}
  - address: "fd00::1"
  script: |
    #!/bin/sh
    echo "ready" > /tmp/state

    exec serve --port=8080
  settings:
    ratio: 0.25
    offset: -1
    versions: [1.2.3, 10m, 3e2, "12345678901234567890", 1.5Gi, -v, +1, "0.1234567890123456789012"]
    rules: [{match: "a\tb", weight: 3}]
    weights: {alpha: 0, beta: 1, gamma: 2, delta: 3, epsilon: 4, zeta: 5, eta: 6, theta: 7, iota: 8, kappa: 9, lambda: 10, mu: 11, nu: 12, xi: 13, omicron: 14, pi: 15, rho: 16, sigma: 17, tau: 18, upsilon: 19, phi: 20, chi: 21, psi: 22, omega: 23}
  zones: [alpha, beta, gamma, delta, epsilon, zeta, eta, theta, iota, kappa, lambda, mu, nu, xi, omicron, pi, rho, sigma, tau, upsilon, phi, chi, psi, omega]
# The end.
