# What the Deployments of the three services have in common. kustomization.yaml merges it into each.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  minReadySeconds: 5
  strategy:
    # The new replica is up before the old one hands its rooms over.
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  template:
    spec:
      automountServiceAccountToken: false
      # They would define FRACAS_PORT, as a URL, after the Service of that name.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: { matchLabels: { part: service } }
          matchLabelKeys: [app]
      containers:
        - name: service
          envFrom:
            - configMapRef: { name: settings }
            - secretRef: { name: fracas }
          env:
            - { name: FRACAS_NATS, value: "nats://fracas:$(NATS_PASSWORD)@nats:4222" }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 150
          # Never /readyz: a restart would lose the matches that outlast a database's absence.
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 5
            timeoutSeconds: 3
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 3
          lifecycle:
            # Until the Service has stopped sending it requests.
            preStop: { sleep: { seconds: 5 } }
