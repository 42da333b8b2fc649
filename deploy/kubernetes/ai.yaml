# every-service.yaml adds the probes, the settings and the security context.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ai
  labels: { part: service }
spec:
  replicas: 2
  selector:
    matchLabels: { app: ai }
  template:
    metadata:
      labels: { app: ai, part: service }
    spec:
      # Longer than the preStop hook and --stop-seconds together.
      terminationGracePeriodSeconds: 30
      containers:
        - name: service
          image: fracas-ai
          ports: [{ name: http, containerPort: 8081 }]
          resources:
            requests: { cpu: 500m, memory: 256Mi }
            limits: { cpu: "4", memory: 2Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: ai
spec:
  selector: { app: ai }
  ports: [{ name: http, port: 8081 }]
---
# Gives nginx each pod's address. See upstreams.conf.
apiVersion: v1
kind: Service
metadata:
  name: ai-pods
spec:
  clusterIP: None
  selector: { app: ai }
  ports: [{ name: http, port: 8081 }]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ai
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: ai }
