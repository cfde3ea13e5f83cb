"""All the SQL. Functions take a connection; the service decides where a transaction begins and ends."""
