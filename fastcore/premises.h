/* What a module may take for granted about every battle that it is given. setup.py sets these for express loops. */
#ifndef AFFRAY_PREMISES_H
#define AFFRAY_PREMISES_H

#ifndef AFFRAY_PLAIN
#define AFFRAY_PLAIN 0
#endif
#ifndef AFFRAY_ONLY_FEW
#define AFFRAY_ONLY_FEW 0
#endif
#ifndef AFFRAY_ONLY_CROWDS
#define AFFRAY_ONLY_CROWDS 0
#endif

#endif
