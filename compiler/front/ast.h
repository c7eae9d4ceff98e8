/* The abstract syntax tree of a `.wyl` file. It records only the structure of the text: the checker
 * decides later whether a name is a variable, a constant, a set, a counter or a query.
 *
 * Trees come from the parser (ast_parse) or from constructors (ast_build.h), and ast_format.h turns
 * them back into text. */
#ifndef WYL_FRONT_AST_H
#define WYL_FRONT_AST_H

#include "compiler/support/span.h"
#include "runtime/arena.h"
#include "runtime/host.h"

#include <stdbool.h>
#include <stdio.h>

/* Each kind of node, with its syntax in terms of the fields of Node. Brackets mark optional
 * parts. */
#define NODE_KINDS(X)                                                                              \
    X(NAME)         /* text */                                                                     \
    X(STRING)       /* "text" */                                                                   \
    X(NUMBER)       /* value, written as text */                                                   \
    X(LIST)         /* items */                                                                    \
    X(PAIR)         /* name [= body], or name: body */                                             \
    X(USE)          /* use left */                                                                 \
    X(GAME)         /* game name [extends left] */                                                 \
    X(WITHOUT)      /* without items */                                                            \
    X(BOARD)        /* board left x right [body] */                                                \
    X(SIDES)        /* sides left, right */                                                        \
    X(VIEW)         /* view left */                                                                \
    X(PIECES)       /* pieces items */                                                             \
    X(WORTH)        /* worth items */                                                              \
    X(SET)          /* set name = body */                                                          \
    X(REGION)       /* region name = body */                                                       \
    X(DIRECTIONS)   /* directions [name =] items */                                                \
    X(VECTOR)       /* name(left, right) */                                                        \
    X(QUERY)        /* query name(left) when body */                                               \
    X(MEASURE)      /* number name(left) = body */                                                 \
    X(FLAG)         /* flag name(left) [for one move: value] [while body] */                       \
    X(COUNTER)      /* counter name [each: value] */                                               \
    X(HAND)         /* hand body */                                                                \
    X(ACTION)       /* action name(left) items */                                                  \
    X(NOTE)         /* note name(left) items */                                                    \
    X(EXTEND)       /* extend body, which is an action or a note */                                \
    X(TURN)         /* turn items, each a list, separated by else */                               \
    X(LONGEST)      /* longest name */                                                             \
    X(GOAL)         /* goal name [when body | worth right] */                                      \
    X(VALID)        /* valid name when body */                                                     \
    X(SYMMETRY)     /* symmetry name [when body] */                                                \
    X(END)          /* end when body */                                                            \
    X(DRAW)         /* draw when body */                                                           \
    X(WIN)          /* win when body */                                                            \
    X(NOTATION)     /* notation name items */                                                      \
    X(FACTS)        /* facts items */                                                              \
    X(START)        /* start left */                                                               \
    X(WHEN)         /* when [name:] body */                                                        \
    X(CHAIN)        /* chain left -> right gathering name [may stop: value] [merged: body] */      \
    X(GATHERING)    /* gathering name where body */                                                \
    X(THEN)         /* then items */                                                               \
    X(ALWAYS)       /* always items */                                                             \
    X(AFTERWARDS)   /* afterwards items */                                                         \
    X(PROVIDED)     /* provided [name:] body */                                                    \
    X(LEAVING)      /* leaving body */                                                             \
    X(MOVE)         /* move left -> right [where body] */                                          \
    X(PUT)          /* put left at right [where body] */                                           \
    X(HOLD)         /* put left in hand [where body] */                                            \
    X(RELEASE)      /* remove left in hand [where body] */                                         \
    X(CONVERT)      /* convert right [where body] */                                               \
    X(REMOVE)       /* remove right [where body] */                                                \
    X(RAISE)        /* flag name at right [where body] */                                          \
    X(LOWER)        /* unflag name at right [where body] */                                        \
    X(ASSIGN)       /* set left = right [where body] */                                            \
    X(OR)           /* items */                                                                    \
    X(AND)          /* items */                                                                    \
    X(NOT)          /* not body */                                                                 \
    X(OPPONENT)     /* opponent body */                                                            \
    X(COMPARE)      /* left [mod body] text right */                                               \
    X(IN)           /* left in right */                                                            \
    X(AT)           /* left at right */                                                            \
    X(OWN)          /* own [body] */                                                               \
    X(ENEMY)        /* enemy [body] */                                                             \
    X(ANY)          /* any [body] */                                                               \
    X(EMPTY)        /* empty */                                                                    \
    X(ARROWS)       /* left items */                                                               \
    X(STEP)         /* -left [name]-> right [through body], where the name is a number */          \
    X(RAY)          /* -left->> right [through body] */                                            \
    X(PATH)         /* ~left~> right [through body] */                                             \
    X(CAN)          /* can name [reaching body] */                                                 \
    X(NO)           /* no name [reaching body] */                                                  \
    X(LAST)         /* last body */                                                                \
    X(PLAYING)      /* playing name */                                                             \
    X(CALL)         /* name(items) */                                                              \
    X(COUNT)        /* name(left: body) */                                                         \
    X(ADD)          /* left + right */                                                             \
    X(SUBTRACT)     /* [left] - right */                                                           \
    X(UNION)        /* {items} */                                                                  \
    X(ONLY)         /* [left] only right */                                                        \
    X(EXCEPT)       /* [left] except right */                                                      \
    X(RANKS)        /* rank left [.. right] */                                                     \
    X(FILES)        /* file left [.. right] */                                                     \
    X(FROM_LAST)    /* last - value */                                                             \
    X(TERMS)        /* terms name */                                                               \
    X(CONSTRUCTORS) /* constructors items */                                                       \
    X(CLASS)        /* class name(left) = items */                                                 \
    X(RULE)         /* rule name: items */                                                         \
    X(GOAL_IN)      /* goal in name */                                                             \
    X(CLAUSE)       /* left [-> right] [when items] [body] */                                      \
    X(REPEAT)       /* repeat items on left until name in right */                                 \
    X(COMPUTE)      /* {body} */                                                                   \
    X(APPLY)        /* apply name [at body] */                                                     \
    X(PREIMAGE)     /* preimage body */                                                            \
    X(CONCEPT)      /* concept name items */                                                       \
    X(PATTERN)      /* name(items), or any[(items)] */                                             \
    X(GOALS)        /* goals items */                                                              \
    X(MATERIAL)     /* material items */                                                           \
    X(FORCES)       /* forces left [within right] [by body] */                                     \
    X(SUFFERS)      /* suffers left [within right] [by body] */                                    \
    X(GLOBAL)       /* global items */                                                             \
    X(NOTED)        /* note body */                                                                \
    X(HOLDS)        /* holds body */                                                               \
    X(EXISTS)       /* exists body */                                                              \
    X(FORALL)       /* forall body [unless name] */                                                \
    X(BEST)         /* best body */                                                                \
    X(PLAYED)       /* played body */                                                              \
    X(BACK)         /* back left */                                                                \
    X(LATER)        /* later [while body] */                                                       \
    X(NEXT_LINE)    /* or */                                                                       \
    X(EXAMPLE)      /* example left */                                                             \
    X(NEAR_MISS)    /* near_miss left */

#define NODE_ENUMERATOR(kind) NODE_##kind,
typedef enum {
    NODE_KINDS(NODE_ENUMERATOR)

    /* The parser never makes these two. They lay out generated text. */
    NODE_COMMENT, /* # text */
    NODE_BLANK_LINE
} NodeKind;

typedef struct Node {
    NodeKind kind;
    Span span;
    const char *text;
    int value;
    const struct Node *name, *left, *right, *body;
    int count;
    const struct Node **items;
    int height;       /* 0 for a leaf; the parser keeps it within NESTING_MAX */
    bool starts_line; /* a layout hint for the printer: see ast_on_new_line */
} Node;

/* Loops over a node's items. */
#define NODE_EACH(item, node)                                                                      \
    for (const Node *const *item##_at = (node)->items, *item;                                      \
         item##_at && item##_at < (node)->items + (node)->count && ((item) = *item##_at);          \
         item##_at++)

/* Both keep the node's height up to date. */
Node *ast_new(Arena *arena, Node node);
void ast_append(Arena *arena, Node *list, const Node *item);

/* Does this name occur in the tree, other than as the name of a call, a pattern or a slot? */
bool ast_mentions(const Node *node, const char *name);

/* Returns a NODE_LIST of the file's rules, or NULL after reporting errors. Defined in grammar/. */
const Node *ast_parse(Arena *arena, const Source *source, const Host *host);

/* Prints a list of rules as indented trees, for debugging. */
void ast_dump(const Node *node, FILE *out);

#endif
