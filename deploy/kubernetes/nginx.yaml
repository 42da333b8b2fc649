apiVersion: apps/v1
kind: Deployment
metadata:
  name: nginx
spec:
  replicas: 2
  selector:
    matchLabels: { app: nginx }
  template:
    metadata:
      labels: { app: nginx }
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 101
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: nginx
          image: nginx:1.28-alpine
          command: [nginx, -c, /etc/fracas/nginx.conf, -e, stderr, -g, daemon off;]
          ports: [{ name: https, containerPort: 8080 }]
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { cpu: "2", memory: 1Gi }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          livenessProbe:
            httpGet: { path: /nginx-health, port: https, scheme: HTTPS }
          readinessProbe:
            httpGet: { path: /nginx-health, port: https, scheme: HTTPS }
          lifecycle:
            preStop: { sleep: { seconds: 10 } }
          volumeMounts:
            - { name: configuration, mountPath: /etc/fracas }
            - { name: tls, mountPath: /etc/tls }
            - { name: temporary, mountPath: /tmp }
      volumes:
        - { name: configuration, configMap: { name: nginx } }
        - { name: tls, secret: { secretName: fracas-tls } }
        - { name: temporary, emptyDir: {} }
---
apiVersion: v1
kind: Service
metadata:
  name: fracas
spec:
  type: LoadBalancer
  # Keeps each client's address, by which the public is rate-limited.
  externalTrafficPolicy: Local
  selector: { app: nginx }
  ports: [{ name: https, port: 443, targetPort: https }]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: nginx
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: nginx }
