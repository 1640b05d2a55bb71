yonder_tests(formats_tests . formats)
