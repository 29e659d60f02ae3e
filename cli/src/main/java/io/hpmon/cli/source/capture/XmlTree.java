package io.hpmon.cli.source.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import software.amazon.awssdk.protocols.query.unmarshall.XmlDomParser;
import software.amazon.awssdk.protocols.query.unmarshall.XmlElement;

/**
 * The XML of EC2 and CloudWatch as JSON, and back. An element becomes a field, and elements with
 * the same name become an array. These services put no data in attributes.
 */
final class XmlTree {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final Set<String> LIST_ENTRIES = Set.of("item", "member");

  private XmlTree() {}

  static JsonNode parse(String xml) {
    return fields(List.of(XmlDomParser.parse(new ByteArrayInputStream(xml.getBytes(UTF_8)))));
  }

  static String write(JsonNode tree) {
    var text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      writeContent(xml, tree);
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return text.toString();
  }

  private static ObjectNode fields(List<XmlElement> elements) {
    ObjectNode fields = NODES.objectNode();
    elements.stream()
        .collect(
            Collectors.groupingBy(
                XmlElement::elementName,
                LinkedHashMap::new,
                Collectors.mapping(XmlTree::content, Collectors.toList())))
        .forEach(
            (name, values) ->
                fields.set(
                    name,
                    values.size() > 1 || LIST_ENTRIES.contains(name)
                        ? NODES.arrayNode().addAll(values)
                        : values.get(0)));
    return fields;
  }

  private static JsonNode content(XmlElement element) {
    return element.children().isEmpty()
        ? NODES.textNode(element.textContent())
        : fields(element.children());
  }

  private static void writeContent(XMLStreamWriter xml, JsonNode content)
      throws XMLStreamException {
    xml.writeCharacters(content.asText());
    for (Map.Entry<String, JsonNode> field : content.properties()) {
      JsonNode value = field.getValue();
      for (JsonNode entry : value.isArray() ? value : List.of(value)) {
        xml.writeStartElement(field.getKey());
        writeContent(xml, entry);
        xml.writeEndElement();
      }
    }
  }
}
