foreach(suite IN ITEMS arguments explore kinds model pages reports stopping verdicts)
  tpe_add_command_tests(${suite}.sh LABEL command)
endforeach()
tpe_add_command_tests(browsers.sh LABEL browser)
