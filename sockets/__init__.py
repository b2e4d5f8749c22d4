"""What both sockets share: the envelope, authentication, errors and repeats."""
