# NATS stores nothing here, and the replicas carry on after its restart, so one pod will do.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: nats
spec:
  replicas: 1
  # Two at once would part the replicas.
  strategy: { type: Recreate }
  selector:
    matchLabels: { app: nats }
  template:
    metadata:
      labels: { app: nats }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: nats
          image: nats:2.10-alpine
          args: [--http_port, "8222", --user, fracas, --pass, $(NATS_PASSWORD)]
          env:
            - name: NATS_PASSWORD
              valueFrom:
                secretKeyRef: { name: fracas, key: NATS_PASSWORD }
          ports: [{ name: client, containerPort: 4222 }]
          resources:
            requests: { cpu: 250m, memory: 128Mi }
            limits: { cpu: "2", memory: 512Mi }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          livenessProbe:
            httpGet: { path: /healthz, port: 8222 }
          readinessProbe:
            httpGet: { path: /healthz, port: 8222 }
            periodSeconds: 2
---
apiVersion: v1
kind: Service
metadata:
  name: nats
spec:
  selector: { app: nats }
  ports: [{ name: client, port: 4222 }]
