"""A team's database. Only team mode imports this, as the driver is slow to import."""
