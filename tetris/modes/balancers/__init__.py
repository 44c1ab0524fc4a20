"""What keeps a game close. Each balancer is arithmetic on what has happened; a session applies its answers."""
