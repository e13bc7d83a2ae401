"""Who people are: profiles, names, saved rules, admins, bans and the password."""
