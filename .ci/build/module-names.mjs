// A typedoc plugin that names each module as users import it, and not by its source file.
import { Converter } from "typedoc";

export function load(application) {
  application.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const module of project.children) module.name = `@trajnet/${module.name.replace("/src", "")}`;
  });
}
