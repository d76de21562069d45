printf . >> "$1"
printf "2 4 1 3"
