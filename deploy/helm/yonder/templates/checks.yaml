{{- /* What values.schema.json cannot say in a sentence. It renders nothing. */ -}}
{{- $faults := list -}}
{{- with .Values -}}
{{- range list
  (list .image.repository "image.repository to the image that you built from deploy/Dockerfile")
  (list .database.host "database.host to your PostgreSQL server")
  (list .database.passwordSecret "database.passwordSecret to the name of a Secret with the database's password")
  (list .keys.playerSecret "keys.playerSecret to the name of a Secret with player.ID.pem or player.ID.secret")
  (list .keys.adminSecret "keys.adminSecret to the name of a Secret with admin.ID.pem or admin.ID.secret")
  (list .keys.linkSecret "keys.linkSecret to the name of a Secret with link.secret") -}}
{{- if not (first .) }}{{ $faults = append $faults (printf "Set %s." (last .)) }}{{ end -}}
{{- end -}}

{{- if and (hasPrefix "verify" .database.sslMode) (not .database.caSecret) -}}
{{- $faults = append $faults "Set database.caSecret to the name of a Secret with ca.crt, by which database.sslMode verifies the server." -}}
{{- end -}}

{{- if and (not .content.volume) (or .content.path .content.initContainers) -}}
{{- $faults = append $faults "Set content.volume to the source of the volume that content.path and content.initContainers are for." -}}
{{- end -}}
{{- if and .networkPolicy.enabled (ne .metrics.scrape "none") (not .metrics.from) -}}
{{- $faults = append $faults "Set metrics.from to the peers from which Prometheus scrapes." -}}
{{- end -}}

{{- with .gateways -}}
{{- if and .autoscaling.enabled (gt (int .autoscaling.minReplicas) (int .autoscaling.maxReplicas)) -}}
{{- $faults = append $faults "Set gateways.autoscaling.maxReplicas to minReplicas or more." -}}
{{- end -}}
{{- if and .autoscaling.enabled (not (dig "requests" "cpu" "" .resources)) -}}
{{- $faults = append $faults "Set gateways.resources.requests.cpu, of which autoscaling takes a percentage." -}}
{{- end -}}
{{- end -}}
{{- end -}}

{{- if $faults }}{{ fail (print "\n" (join "\n" $faults)) }}{{ end -}}
