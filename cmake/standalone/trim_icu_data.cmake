# Packs the items of the file WHOLE that match FOLDER/patterns.txt into FOLDER/icudt72l.dat.
set(items ${FOLDER}/items)
file(REMOVE_RECURSE ${items})
file(MAKE_DIRECTORY ${items})
execute_process(COMMAND ${ICUPKG} --extract ${FOLDER}/patterns.txt --destdir ${items} ${WHOLE}
  COMMAND_ERROR_IS_FATAL ANY)

file(GLOB names RELATIVE ${items} ${items}/*)
list(JOIN names "\n" names)
file(WRITE ${FOLDER}/items.txt "${names}\n")
execute_process(COMMAND ${ICUPKG} --type l --add ${FOLDER}/items.txt --sourcedir ${items}
  new ${FOLDER}/icudt72l.dat COMMAND_ERROR_IS_FATAL ANY)
