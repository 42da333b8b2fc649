# every-service.yaml adds the probes, the settings and the security context.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: trainer
  labels: { part: service }
spec:
  replicas: 2
  selector:
    matchLabels: { app: trainer }
  template:
    metadata:
      labels: { app: trainer, part: service }
    spec:
      # Longer than the preStop hook and --stop-seconds together.
      terminationGracePeriodSeconds: 30
      containers:
        - name: service
          image: fracas-trainer
          ports: [{ name: http, containerPort: 8082 }]
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { cpu: "4", memory: 2Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: trainer
spec:
  selector: { app: trainer }
  ports: [{ name: http, port: 8082 }]
---
# Gives nginx each pod's address. See upstreams.conf.
apiVersion: v1
kind: Service
metadata:
  name: trainer-pods
spec:
  clusterIP: None
  selector: { app: trainer }
  ports: [{ name: http, port: 8082 }]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: trainer
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: trainer }
