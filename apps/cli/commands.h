/* The subcommands. Each takes its own arguments, its name first, and returns the exit status. */
#pragma once

int command_generate(int count, char **arguments);
int command_specimen(int count, char **arguments);
int command_dataset(int count, char **arguments);
int command_train(int count, char **arguments);
int command_serve(int count, char **arguments);
int command_redraw(int count, char **arguments);
int command_complete(int count, char **arguments);
int command_suggest(int count, char **arguments);
int command_inspect(int count, char **arguments);
int command_render(int count, char **arguments);
int command_eval(int count, char **arguments);
