"""What people see and press: the terminal, the big screen, the phones and the event stream."""
