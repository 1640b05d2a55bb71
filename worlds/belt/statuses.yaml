ionised: {duration: 5s, stats: {speed: -40%}}
burning_hard: {duration: 6s, stats: {speed: 80%}}
