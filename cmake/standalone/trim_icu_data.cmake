# Packs the items of the file WHOLE that match FOLDER/patterns.txt into FOLDER/icudt72l.dat.
set(items ${FOLDER}/items)
file(REMOVE_RECURSE ${items})
file(MAKE_DIRECTORY ${items})
# One at a time: in a list file, icupkg skips a line that starts with an asterisk.
file(STRINGS ${FOLDER}/patterns.txt patterns)
foreach(pattern IN LISTS patterns)
  execute_process(COMMAND ${ICUPKG} --extract ${pattern} --destdir ${items} ${WHOLE}
    COMMAND_ERROR_IS_FATAL ANY)
endforeach()

file(GLOB names RELATIVE ${items} ${items}/*)
list(JOIN names "\n" names)
file(WRITE ${FOLDER}/items.txt "${names}\n")
execute_process(COMMAND ${ICUPKG} --type l --add ${FOLDER}/items.txt --sourcedir ${items}
  new ${FOLDER}/icudt72l.dat COMMAND_ERROR_IS_FATAL ANY)
