image: {repository: example.com/vale}
database: {host: localhost, passwordSecret: database}
keys: {playerSecret: player, adminSecret: admin, linkSecret: link}
